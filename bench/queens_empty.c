/* A program that does nothing, but loads the same shared libraries as backtrack. */
#include <csv.h>
#include <math.h>
#include <utf8proc.h>

int main(int argc, char **argv) {
    (void)argv;
    if (argc > 1) /* so that the linker keeps each of them */
        return csv_strerror(argc) && utf8proc_version() && log(argc) > 1;
    return 0;
}
