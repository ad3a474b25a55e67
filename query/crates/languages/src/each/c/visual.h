/* What Visual C++ has without being asked. It is included before a source that needs it. */

#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __cplusplus
#include <cmath>
#include <cstdlib>
#include <string>
#endif

#undef _tmain
#define _tmain main
#define scanf_s scanf
#define sscanf_s sscanf
#define fscanf_s fscanf
#define printf_s printf
#define fprintf_s fprintf

#ifndef _WIN32
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define _TCHAR char
#define TCHAR char
#define _T(text) text
#define errno_t int
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define freopen_s(file, name, mode, stream) (!(*(file) = freopen(name, mode, stream)))
#define _atoi64 atoll
#define _getch getch
#define _getche getch
#define getche getch
#define _kbhit kbhit
#define _itoa itoa

/* Somebody has always just pressed Enter. */
static inline int getch(void) { return '\r'; }
static inline int kbhit(void) { return 1; }

static inline char *itoa(int number, char *text, int base) {
    char digits[CHAR_BIT * sizeof number], *end = text;
    int count = 0, is_negative = number < 0 && base == 10;
    unsigned rest = is_negative ? -(unsigned)number : (unsigned)number;
    do digits[count++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (is_negative) *end++ = '-';
    while (count > 0) *end++ = digits[--count];
    *end = '\0';
    return text;
}
#endif
