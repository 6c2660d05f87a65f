<?xml version="1.0" encoding="UTF-8"?>
<!-- The functions of EGL that we hook. Debian does not package Khronos' egl.xml. -->
<registry>
    <commands>
        <command>
            <proto>EGLDisplay <name>eglGetDisplay</name></proto>
            <param>EGLNativeDisplayType <name>native</name></param>
        </command>
        <command>
            <proto>EGLDisplay <name>eglGetPlatformDisplay</name></proto>
            <param>EGLenum <name>platform</name></param>
            <param>void* <name>native</name></param>
            <param>const EGLAttrib* <name>attributes</name></param>
        </command>
        <command>
            <proto>EGLDisplay <name>eglGetPlatformDisplayEXT</name></proto>
            <param>EGLenum <name>platform</name></param>
            <param>void* <name>native</name></param>
            <param>const EGLint* <name>attributes</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglTerminate</name></proto>
            <param>EGLDisplay <name>display</name></param>
        </command>
        <command>
            <proto>EGLContext <name>eglCreateContext</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLConfig <name>config</name></param>
            <param>EGLContext <name>share</name></param>
            <param>const EGLint* <name>attributes</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglDestroyContext</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLContext <name>context</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglMakeCurrent</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLSurface <name>draw</name></param>
            <param>EGLSurface <name>read</name></param>
            <param>EGLContext <name>context</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglReleaseThread</name></proto>
        </command>
        <command>
            <proto>EGLSurface <name>eglCreateWindowSurface</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLConfig <name>config</name></param>
            <param>EGLNativeWindowType <name>window</name></param>
            <param>const EGLint* <name>attributes</name></param>
        </command>
        <command>
            <proto>EGLSurface <name>eglCreatePlatformWindowSurface</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLConfig <name>config</name></param>
            <param>void* <name>window</name></param>
            <param>const EGLAttrib* <name>attributes</name></param>
        </command>
        <command>
            <proto>EGLSurface <name>eglCreatePlatformWindowSurfaceEXT</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLConfig <name>config</name></param>
            <param>void* <name>window</name></param>
            <param>const EGLint* <name>attributes</name></param>
        </command>
        <command>
            <proto>EGLSurface <name>eglCreatePbufferSurface</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLConfig <name>config</name></param>
            <param>const EGLint* <name>attributes</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglDestroySurface</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLSurface <name>surface</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglSwapBuffers</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLSurface <name>surface</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglSwapBuffersWithDamageEXT</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLSurface <name>surface</name></param>
            <param>const EGLint* <name>rectangles</name></param>
            <param>EGLint <name>count</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglSwapBuffersWithDamageKHR</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLSurface <name>surface</name></param>
            <param>const EGLint* <name>rectangles</name></param>
            <param>EGLint <name>count</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglSwapBuffersRegionNOK</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLSurface <name>surface</name></param>
            <param>EGLint <name>count</name></param>
            <param>const EGLint* <name>rectangles</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglPostSubBufferNV</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLSurface <name>surface</name></param>
            <param>EGLint <name>x</name></param>
            <param>EGLint <name>y</name></param>
            <param>EGLint <name>width</name></param>
            <param>EGLint <name>height</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglSetDamageRegionKHR</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLSurface <name>surface</name></param>
            <param>EGLint* <name>rectangles</name></param>
            <param>EGLint <name>count</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglSwapInterval</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLint <name>interval</name></param>
        </command>
        <command>
            <proto>EGLBoolean <name>eglWaitClient</name></proto>
        </command>
        <command>
            <proto>EGLBoolean <name>eglWaitGL</name></proto>
        </command>
        <command>
            <proto>EGLSync <name>eglCreateSync</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLenum <name>type</name></param>
            <param>const EGLAttrib* <name>attributes</name></param>
        </command>
        <command>
            <proto>EGLSync <name>eglCreateSyncKHR</name></proto>
            <param>EGLDisplay <name>display</name></param>
            <param>EGLenum <name>type</name></param>
            <param>const EGLint* <name>attributes</name></param>
        </command>
        <command>
            <proto>__eglMustCastToProperFunctionPointerType <name>eglGetProcAddress</name></proto>
            <param>const char* <name>name</name></param>
        </command>
    </commands>
    <feature api="egl" name="hooked">
        <require>
            <command name="eglGetDisplay"/>
            <command name="eglGetPlatformDisplay"/>
            <command name="eglGetPlatformDisplayEXT"/>
            <command name="eglTerminate"/>
            <command name="eglCreateContext"/>
            <command name="eglDestroyContext"/>
            <command name="eglMakeCurrent"/>
            <command name="eglReleaseThread"/>
            <command name="eglCreateWindowSurface"/>
            <command name="eglCreatePlatformWindowSurface"/>
            <command name="eglCreatePlatformWindowSurfaceEXT"/>
            <command name="eglCreatePbufferSurface"/>
            <command name="eglDestroySurface"/>
            <command name="eglSwapBuffers"/>
            <command name="eglSwapBuffersWithDamageEXT"/>
            <command name="eglSwapBuffersWithDamageKHR"/>
            <command name="eglSwapBuffersRegionNOK"/>
            <command name="eglPostSubBufferNV"/>
            <command name="eglSetDamageRegionKHR"/>
            <command name="eglSwapInterval"/>
            <command name="eglWaitClient"/>
            <command name="eglWaitGL"/>
            <command name="eglCreateSync"/>
            <command name="eglCreateSyncKHR"/>
            <command name="eglGetProcAddress"/>
        </require>
    </feature>
</registry>
