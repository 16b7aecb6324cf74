/* Floating point: counts the iterations of points near the Mandelbrot set. */
#include "kernel.h"

enum { COLUMNS = 200, MAX_ITERATIONS = 100 };

int main(void)
{
    unsigned sum = 0;
    for (int row = 0; row < ROUNDS(180); row++)
        for (int column = 0; column < COLUMNS; column++) {
            double real = column * 0.0125 - 2, imaginary = row * 0.0125 - 1.1, x = 0, y = 0;
            int iterations = 0;
            for (; iterations < MAX_ITERATIONS && x * x + y * y < 4; iterations++) {
                double next = x * x - y * y + real;
                y = 2 * x * y + imaginary;
                x = next;
            }
            sum = sum * 31 + iterations;
        }
    return status_of(sum);
}
