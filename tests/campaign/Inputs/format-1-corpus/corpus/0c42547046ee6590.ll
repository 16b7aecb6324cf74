; passfuzz corpus {"blocks":[170862,170863,170817,2701971,921883],"format":1,"generator":1,"profile":{"features":{"address-spaces":0,"aggregates":0,"allocas":0,"arithmetic":100,"assumptions":0,"atomics":0,"attributes":0,"branches":100,"bulk-memory":0,"byval":0,"casts":0,"denormal-modes":0,"division":0,"echoes":0,"exceptions":0,"external-calls":0,"fast-math":100,"flags":100,"floats":0,"freeze":0,"function-pointers":0,"functions":0,"globals":0,"gotos":0,"hazards":0,"indirect-branches":0,"inline-assembly":0,"intrinsics":0,"irreducible":0,"lanes":0,"library-calls":0,"lifetimes":100,"linkages":0,"loops":0,"memory":100,"metadata":0,"odd-widths":0,"pointer-casts":0,"pointer-compares":0,"poison":100,"punning":100,"rare-floats":0,"recursion":0,"selects":0,"shifts":0,"switches":0,"tail-calls":0,"twins":0,"undef":0,"unreachable":0,"varargs":0,"vectors":100,"volatile":0,"wide-integers":0},"llvm_version":22,"max_size":60,"min_size":3,"triple":"x86_64-pc-linux-gnu"},"subject":"24808ee2414043f4","tape":"95aD3BQDWTQL5RkaZJ/NBwsaEvkaJYMPdczs4TN9te2e2VqEkyA/CmDW3sqAnDH4b+rQSFlk/c32TMvxdlae49UgitbK/M3hTj7SnnZ0i3ZIKwGbzigGbTChX/Mv1/kkqduaJzFMW09RLvHkpvRLOjphjR+iO+Zk+cM7GMm4V0USvnGl2Erq3luhT82XxKxTTq2VfsrdPkRePvYyYsKyOcppsviIFrgA2Ot4mr5eE/HRnjKyg5xhytEUNwB2XhKhipYsBBFsnYCXAOPRUvDatEYEpBNfSjkotvWQ"}
; ModuleID = 'generated'
source_filename = "generated"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define i64 @f(<5 x i64> %0) {
  %2 = alloca <5 x i64>, align 64
  store <5 x i64> %0, ptr %2, align 64
  br i1 false, label %5, label %3

3:                                                ; preds = %1
  %4 = shufflevector <5 x i64> %0, <5 x i64> poison, <10 x i32> <i32 1, i32 0, i32 1, i32 0, i32 1, i32 0, i32 1, i32 0, i32 1, i32 0>
  br label %7

5:                                                ; preds = %1
  %6 = insertelement <5 x i64> %0, i64 9223372036854775806, i64 3
  br label %7

7:                                                ; preds = %5, %3
  %8 = phi <5 x i64> [ <i64 -4, i64 poison, i64 -4, i64 -4, i64 -4>, %3 ], [ %6, %5 ]
  %9 = phi <10 x i64> [ %4, %3 ], [ <i64 poison, i64 5, i64 5, i64 -2, i64 5, i64 5, i64 9223372036854775807, i64 4, i64 3, i64 5>, %5 ]
  %10 = load i64, ptr %2, align 8
  %11 = icmp ne i64 %10, -17179869184
  br i1 %11, label %12, label %14

12:                                               ; preds = %7
  %13 = load <5 x i64>, ptr %2, align 64
  br label %14

14:                                               ; preds = %12, %7
  %15 = phi <5 x i64> [ %8, %7 ], [ %13, %12 ]
  %16 = extractelement <5 x i64> %15, i64 3
  ret i64 %16
}
