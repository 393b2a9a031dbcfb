// Declares this_work_item.
#pragma once

#include <sycl/item.hpp>
