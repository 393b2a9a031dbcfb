// The source is saved with CRLF, a Latin-1 letter and markup in its name.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: sed -e '/^\/\/ [A-Z]/s/.*//' -e 's/@/\xe9/' -e 's/$/\r/' %s > '<b>.cl'
// RUN: %kernelcc '<b>.cl' -target gen12 --report=r.html
// RUN: not grep -E 'src=|https?:|url\(' r.html
// RUN: %python %S/Inputs/browse.py 'r.html#second' | FileCheck %s

// CHECK: <h1 id="title">second on gen12</h1>
// CHECK: <a href="#first">first</a>
// CHECK: <tr class="chosen"><td><a href="#second">
// CHECK: <h2>&lt;b&gt;.cl</h2>
kernel void first(global int *out) { *out = 1; }

kernel void second(global int *out, global const int *in) {
  int i = 2 * get_global_id(0); // caf@ </script><!-- <img alt=x>
  int left = in[i] * 3, right = in[i + 1] * 5;
  out[i] = left + right;
  out[i + 1] = left ^ right;
}
// CHECK: <span class="number">15</span><span class="gauge" title="{{[1-9]}} of 128 GRFs"
// CHECK-SAME: // caf{{.+}} &lt;/script&gt;&lt;!-- &lt;img alt=x&gt;</span>
// CHECK: <span class="number">16</span>
// CHECK: <div class="remark passed">vectorize-slp: merged 2 loads
// CHECK: <h2>Alive at the peak</h2>
// CHECK: <td>out · uniform</td>
