#include <stdio.h>

int main(void) {
    return puts("smokestack " SMOKESTACK_VERSION) < 0;
}
