# Debian has LLVM 22 and the usual base image does not, so this image brings its own `compile` command.
FROM debian:12
ENV SRC=/src OUT=/out SANITIZER=address
COPY . $SRC/passfuzz
WORKDIR $SRC/passfuzz
RUN tools/install-packages make && make setup TEST_PACKAGES=libclang-rt-22-dev LINT_PACKAGES= \
    && install .clusterfuzzlite/compile /usr/local/bin
CMD ["compile"]
