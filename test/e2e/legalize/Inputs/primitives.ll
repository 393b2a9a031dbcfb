define i32 @kcc.mul_high.u.i32_i32_i32(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %product = mul i64 %a, %b
  %high = lshr i64 %product, 32
  %result = trunc i64 %high to i32
  ret i32 %result
}
