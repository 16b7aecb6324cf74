define ptr @generator(ptr %memory, i32 %x) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %next = call i32 @successor(i32 %x)
  %state = call i8 @llvm.coro.suspend(token none, i1 true)
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

define i32 @successor(i32 %x) {
entry:
  %sum = add i32 %x, 1
  ret i32 %sum
}
