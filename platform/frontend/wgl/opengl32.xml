<?xml version="1.0" encoding="UTF-8"?>
<!-- What opengl32.dll exports beside OpenGL 1.1, and the signatures that Khronos does not list.
     Of the undocumented functions only the number of arguments is known. -->
<registry>
    <commands>
        <command>
            <proto>int <name>wglChoosePixelFormat</name></proto>
            <param>HDC <name>dc</name></param>
            <param>const PIXELFORMATDESCRIPTOR* <name>wanted</name></param>
        </command>
        <command>
            <proto>int <name>wglDescribePixelFormat</name></proto>
            <param>HDC <name>dc</name></param>
            <param>int <name>format</name></param>
            <param>UINT <name>bytes</name></param>
            <param>PIXELFORMATDESCRIPTOR* <name>description</name></param>
        </command>
        <command>
            <proto>int <name>wglGetPixelFormat</name></proto>
            <param>HDC <name>dc</name></param>
        </command>
        <command>
            <proto>BOOL <name>wglSetPixelFormat</name></proto>
            <param>HDC <name>dc</name></param>
            <param>int <name>format</name></param>
            <param>const PIXELFORMATDESCRIPTOR* <name>description</name></param>
        </command>
        <command>
            <proto>BOOL <name>wglSwapBuffers</name></proto>
            <param>HDC <name>dc</name></param>
        </command>
        <command>
            <proto>DWORD <name>wglSwapMultipleBuffers</name></proto>
            <param>UINT <name>count</name></param>
            <param>const WGLSWAP* <name>swaps</name></param>
        </command>
        <command>
            <proto>PROC <name>wglGetDefaultProcAddress</name></proto>
            <param>LPCSTR <name>name</name></param>
        </command>
        <command>
            <proto>INT_PTR <name>GlmfBeginGlsBlock</name></proto>
            <param>INT_PTR <name>a</name></param>
        </command>
        <command>
            <proto>INT_PTR <name>GlmfCloseMetaFile</name></proto>
            <param>INT_PTR <name>a</name></param>
        </command>
        <command>
            <proto>INT_PTR <name>GlmfEndGlsBlock</name></proto>
            <param>INT_PTR <name>a</name></param>
        </command>
        <command>
            <proto>INT_PTR <name>GlmfEndPlayback</name></proto>
            <param>INT_PTR <name>a</name></param>
        </command>
        <command>
            <proto>INT_PTR <name>GlmfInitPlayback</name></proto>
            <param>INT_PTR <name>a</name></param>
            <param>INT_PTR <name>b</name></param>
            <param>INT_PTR <name>c</name></param>
        </command>
        <command>
            <proto>INT_PTR <name>GlmfPlayGlsRecord</name></proto>
            <param>INT_PTR <name>a</name></param>
            <param>INT_PTR <name>b</name></param>
            <param>INT_PTR <name>c</name></param>
            <param>INT_PTR <name>d</name></param>
        </command>
        <command>
            <proto>INT_PTR <name>glDebugEntry</name></proto>
            <param>INT_PTR <name>a</name></param>
            <param>INT_PTR <name>b</name></param>
        </command>
    </commands>
    <feature api="wgl" name="OPENGL32">
        <require>
            <command name="GlmfBeginGlsBlock"/>
            <command name="GlmfCloseMetaFile"/>
            <command name="GlmfEndGlsBlock"/>
            <command name="GlmfEndPlayback"/>
            <command name="GlmfInitPlayback"/>
            <command name="GlmfPlayGlsRecord"/>
            <command name="glDebugEntry"/>
            <command name="wglChoosePixelFormat"/>
            <command name="wglCopyContext"/>
            <command name="wglCreateContext"/>
            <command name="wglCreateLayerContext"/>
            <command name="wglDeleteContext"/>
            <command name="wglDescribeLayerPlane"/>
            <command name="wglDescribePixelFormat"/>
            <command name="wglGetCurrentContext"/>
            <command name="wglGetCurrentDC"/>
            <command name="wglGetDefaultProcAddress"/>
            <command name="wglGetLayerPaletteEntries"/>
            <command name="wglGetPixelFormat"/>
            <command name="wglGetProcAddress"/>
            <command name="wglMakeCurrent"/>
            <command name="wglRealizeLayerPalette"/>
            <command name="wglSetLayerPaletteEntries"/>
            <command name="wglSetPixelFormat"/>
            <command name="wglShareLists"/>
            <command name="wglSwapBuffers"/>
            <command name="wglSwapLayerBuffers"/>
            <command name="wglSwapMultipleBuffers"/>
            <command name="wglUseFontBitmapsA"/>
            <command name="wglUseFontBitmapsW"/>
            <command name="wglUseFontOutlinesA"/>
            <command name="wglUseFontOutlinesW"/>
        </require>
    </feature>
</registry>
