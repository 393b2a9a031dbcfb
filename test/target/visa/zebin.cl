// RUN: %kernelcc %s -target gen12 --emit=zebin -o %t
// RUN: ocloc validate -file %t | FileCheck %s --check-prefix=VALID
// RUN: llvm-readelf -Sr %t | FileCheck %s --check-prefix=ELF
// RUN: FileCheck %s --input-file=%t --check-prefix=INFO
// VALID: Binary is VALID

// ELF:      .text.lookup PROGBITS
// ELF:      .visaasm.lookup
// ELF:      .data.const PROGBITS
// ELF:      .note.intelgt.compat NOTE
// ELF:      Relocation section '.rel.text.lookup' {{.*}} 2 entries
// ELF:      00000002 {{.*}} table
// ELF-NEXT: 00000003 {{.*}} table

// INFO:      {{^}}kernels:
// INFO:      arg_index: 0
// INFO-NEXT: addrmode: stateful
// INFO:      binding_table_indices:
// INFO:      type_name: 'int*;8'

// The same bytes with debug information and with several jobs.
// RUN: %kernelcc %s -target gen12 --emit=asm -o %t.plain
// RUN: %kernelcc %s -target gen12 --emit=asm -g -j 2 -o %t.debug
// RUN: cmp %t.plain %t.debug
// RUN: FileCheck %s --input-file=%t.plain --check-prefix=ASM
// ASM: //.kernel lookup
// ASM: //.kernel other

// The text is the finalizer's input as it stands.
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir
// RUN: %kernelcc %s -target gen12 --emit=visa -g --kernel=lookup -o k.visaasm
// RUN: GenX_IR k.visaasm -platform TGLLP -binary && test -s k.dat
// RUN: FileCheck %s --input-file=k.visaasm --check-prefix=TEXT
// TEXT:     .input index_{{[0-9]+}} offset=
// TEXT:     // {{.*}}zebin.cl:[[@LINE+4]]: out[get_global_id(0)] = table[index] + 0x6E10CA2E;
// TEXT-NOT: .kernel "other"
constant int table[] = {4, 5, 6};
kernel void lookup(global int *out, int index) {
  out[get_global_id(0)] = table[index] + 0x6E10CA2E;
}

kernel void other() {}
