@table = internal global [4 x i32] [i32 1, i32 2, i32 3, i32 4]

define i32 @f(i32 %x, i32 %y, i64 %i) {
  %sum = add i32 %x, %y
  %at = getelementptr inbounds [4 x i32], ptr @table, i64 0, i64 %i
  %entry = load i32, ptr %at
  %product = mul i32 %entry, %sum
  %result = xor i32 %product, %x
  ret i32 %result
}
