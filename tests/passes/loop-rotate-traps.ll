; pf-loop-rotate must leave all of this alone.
; RUN: passfuzz check -passes=pf-loop-rotate %s | grep '^unchanged'

declare void @barrier()

define void @convergent(i1 %c) {
entry:
  br label %head
head:
  call void @barrier() convergent
  br i1 %c, label %body, label %done
body:
  br label %head
done:
  ret void
}

define void @noduplicate(i1 %c) {
entry:
  br label %head
head:
  call void @barrier() noduplicate
  br i1 %c, label %body, label %done
body:
  br label %head
done:
  ret void
}

define void @token(i1 %c) {
entry:
  br label %head
head:
  %saved = call token @llvm.coro.save(ptr null)
  br i1 %c, label %body, label %done
body:
  br label %head
done:
  ret void
}

define void @marked_alloca(i1 %c) {
entry:
  br label %head
head:
  %slot = alloca i8
  call void @llvm.lifetime.start(ptr %slot)
  br i1 %c, label %body, label %done
body:
  br label %head
done:
  ret void
}

define void @tests_at_the_bottom_already(i1 %c, i1 %d) {
entry:
  br label %head
head:
  br i1 %c, label %latch, label %done
latch:
  br i1 %d, label %head, label %done
done:
  ret void
}

define void @no_preheader(ptr %to, i1 %c) {
  indirectbr ptr %to, [ label %head ]
head:
  br i1 %c, label %body, label %done
body:
  br label %head
done:
  ret void
}
