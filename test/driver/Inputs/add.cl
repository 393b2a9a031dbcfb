kernel void add(global int *p, int n) { p[get_global_id(0)] += n; }
