/* libkernelcc: the compiler as a library. Every function may be called from
 * several threads at once. None prints, exits or writes an output file. */

#ifndef KERNELCC_H
#define KERNELCC_H

#include <stddef.h>

/* Goes up with each addition. What is here keeps its meaning for as long as the
 * library is called libkernelcc.so.1. */
#define KERNELCC_API_VERSION 1

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* NOLINTBEGIN(readability-identifier-naming) */

typedef enum kernelcc_status {
  KERNELCC_SUCCESS = 0,
  /* The program, the options or an outside tool; see the diagnostics. */
  KERNELCC_ERROR = 1,
  /* A pointer is null, a flag is unknown, or the files' names clash. */
  KERNELCC_INVALID_ARGUMENT = 2,
  /* A fault in the compiler, or no memory left. */
  KERNELCC_INTERNAL_ERROR = 3
} kernelcc_status;

enum {
  /* Look on disk for the files that aren't given. */
  KERNELCC_READ_DISK = 1
};

/* A source, header, object, target file or output. */
typedef struct kernelcc_file {
  const char *name;
  const void *data;
  size_t size;
} kernelcc_file;

/* Owns all that is read from it. */
typedef struct kernelcc_result kernelcc_result;

/* The KERNELCC_API_VERSION of the library that is loaded. */
unsigned kernelcc_api_version(void);
/* The release, such as "0.1.0". */
const char *kernelcc_version(void);

/* Does what the kernelcc program does with `arguments`, which leave out the
 * program's name and may name any of `files`. Unless `result` is null, it
 * always gets a result, which the caller must free. */
kernelcc_status kernelcc_compile(const char *const *arguments,
                                 size_t argument_count,
                                 const kernelcc_file *files, size_t file_count,
                                 unsigned flags, kernelcc_result **result);

/* The main output, or null if there is none. */
const kernelcc_file *kernelcc_result_module(const kernelcc_result *result);
/* Every output in turn, and then null. An output's data is aligned for 32-bit
 * words, and is followed by a zero that its size doesn't count. */
const kernelcc_file *kernelcc_result_output(const kernelcc_result *result,
                                            size_t index);
/* The JSON that --reflect writes, or null if no module was linked. */
const char *kernelcc_result_reflection(const kernelcc_result *result);
/* Errors, warnings and remarks as the program prints them; never null. */
const char *kernelcc_result_diagnostics(const kernelcc_result *result);
void kernelcc_result_free(kernelcc_result *result);

/* NOLINTEND(readability-identifier-naming) */

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
