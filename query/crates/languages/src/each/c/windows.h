/* What a console program takes from <windows.h>. Nothing here changes what it prints. */

#pragma once

typedef void *HANDLE;
typedef int BOOL;
typedef unsigned short WORD;
typedef unsigned DWORD, UINT;

enum { CP_UTF8 = 65001, STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
#define TRUE 1
#define FALSE 0

static inline HANDLE GetStdHandle(int which) { return (void)which, (HANDLE)0; }
static inline BOOL SetConsoleCP(UINT page) { return (void)page, TRUE; }
static inline BOOL SetConsoleOutputCP(UINT page) { return (void)page, TRUE; }
static inline BOOL SetConsoleTitleA(const void *title) { return (void)title, TRUE; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colour) { return (void)console, (void)colour, TRUE; }
static inline void Sleep(DWORD milliseconds) { (void)milliseconds; }
#define SetConsoleTitle SetConsoleTitleA
