; What rustc 1.95 leaves to its standard library, called as in its output for
;     println!("{:*^7}|{:#06x}|{:?}", -5, 255, [-5, 255]); panic!("end");
; RUN: %exits 101 passfuzz run %s 2> %t.err | FileCheck %s --match-full-lines
; RUN: FileCheck %s --check-prefix PANIC < %t.err
; RUN: passfuzz check -passes='default<O2>' %s | FileCheck %s --check-prefix SAME
; CHECK: **-5***|0x00ff|[-5, 255]
; PANIC: thread 'main' panicked at a.rs:2:7:
; PANIC-NEXT: end
; SAME: agrees
target triple = "x86_64-unknown-linux-gnu"

@template = private constant [20 x i8] c"\C3*\00\00\48\07\00\01|\C3 \00\80\69\06\00\01|\C0\00"
@newline = private constant [1 x i8] c"\0A"
@numbers = private constant [2 x i32] [i32 -5, i32 255]
@file = private constant [4 x i8] c"a.rs"
@message = private constant [3 x i8] c"end"
@location = private constant { ptr, i64, i32, i32 } { ptr @file, i64 4, i32 2, i32 7 }
@closure = private constant { [5 x ptr], ptr } { [5 x ptr] zeroinitializer, ptr @call_main }
@debug = private constant { [3 x ptr], ptr } { [3 x ptr] zeroinitializer, ptr @_RNvXs9_NtNtNtCs0_4core3fmt3num3implNtB9_7Display3fmt }

define internal zeroext i1 @debug_array(ptr %array, ptr %formatter) {
  %list = alloca [16 x i8], align 8
  call void @_RNvMsa_NtCs0_4core3fmtNtB5_9Formatter10debug_list(ptr %list, ptr %formatter)
  call ptr @_RNvMs5_NtNtCs0_4core3fmt8buildersNtB5_9DebugList5entry(ptr %list, ptr %array, ptr @debug)
  %second = getelementptr i32, ptr %array, i64 1
  call ptr @_RNvMs5_NtNtCs0_4core3fmt8buildersNtB5_9DebugList5entry(ptr %list, ptr %second, ptr @debug)
  %failed = call zeroext i1 @_RNvMs5_NtNtCs0_4core3fmt8buildersNtB5_9DebugList6finish(ptr %list)
  ret i1 %failed
}

define internal i32 @call_main(ptr %captured) {
  %arguments = alloca [6 x ptr]
  store [6 x ptr] [
    ptr @numbers, ptr @_RNvXs9_NtNtNtCs0_4core3fmt3num3implNtB9_7Display3fmt,
    ptr getelementptr (i32, ptr @numbers, i64 1), ptr @_RNvXsv_NtNtCs0_4core3fmt3numlNtB7_8LowerHex3fmt,
    ptr @numbers, ptr @debug_array], ptr %arguments
  call void @_RNvNtNtCs0_3std2io5stdio6__print(ptr @template, ptr %arguments)
  call void @_RNvNtNtCs0_3std2io5stdio6__print(ptr @newline, ptr inttoptr (i64 3 to ptr))
  call void asm sideeffect "", "~{memory}"()
  call void @_RNvNtCs0_4core9panicking9panic_fmt(ptr @message, ptr inttoptr (i64 7 to ptr), ptr @location)
  unreachable
}

define i32 @main(i32 %argc, ptr %argv) {
  %captured = alloca ptr
  %count = sext i32 %argc to i64
  %status = call i64 @_RNvNtCs0_3std2rt19lang_start_internal(ptr %captured, ptr @closure, i64 %count, ptr %argv, i8 0)
  %narrow = trunc i64 %status to i32
  ret i32 %narrow
}

declare i64 @_RNvNtCs0_3std2rt19lang_start_internal(ptr, ptr, i64, ptr, i8)
declare void @_RNvNtNtCs0_3std2io5stdio6__print(ptr, ptr)
declare void @_RNvNtCs0_4core9panicking9panic_fmt(ptr, ptr, ptr) noreturn
declare zeroext i1 @_RNvXs9_NtNtNtCs0_4core3fmt3num3implNtB9_7Display3fmt(ptr, ptr)
declare zeroext i1 @_RNvXsv_NtNtCs0_4core3fmt3numlNtB7_8LowerHex3fmt(ptr, ptr)
declare void @_RNvMsa_NtCs0_4core3fmtNtB5_9Formatter10debug_list(ptr, ptr)
declare ptr @_RNvMs5_NtNtCs0_4core3fmt8buildersNtB5_9DebugList5entry(ptr, ptr, ptr)
declare zeroext i1 @_RNvMs5_NtNtCs0_4core3fmt8buildersNtB5_9DebugList6finish(ptr)
