// Everything that reads, writes or orders memory.
#pragma once

#include <sycl/ext/intel/esimd/memory/atomic.hpp>
#include <sycl/ext/intel/esimd/memory/block.hpp>
#include <sycl/ext/intel/esimd/memory/block_2d.hpp>
#include <sycl/ext/intel/esimd/memory/gather.hpp>
#include <sycl/ext/intel/esimd/memory/lsc.hpp>
#include <sycl/ext/intel/esimd/memory/lsc_2d.hpp>
#include <sycl/ext/intel/esimd/memory/synchronization.hpp>
