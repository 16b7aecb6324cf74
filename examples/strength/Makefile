LLVM_CONFIG ?= llvm-config-22
ifeq ($(origin CXX),default)
CXX := clang++-22
endif

strength.so: strength.o plugin.o
	$(CXX) -shared $^ -o $@

%.o: %.cpp strength.h
	$(CXX) $(shell $(LLVM_CONFIG) --cxxflags) -fPIC -c $< -o $@
