<?xml version="1.0" encoding="UTF-8"?>
<!-- The functions of Xlib that draw lines, shapes and text, or erase them. -->
<registry>
    <commands>
        <command>
            <proto>int <name>XDrawPoint</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param>
        </command>
        <command>
            <proto>int <name>XDrawPoints</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>XPoint* <name>points</name></param>
            <param>int <name>count</name></param> <param>int <name>mode</name></param>
        </command>
        <command>
            <proto>int <name>XDrawLine</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x1</name></param>
            <param>int <name>y1</name></param> <param>int <name>x2</name></param>
            <param>int <name>y2</name></param>
        </command>
        <command>
            <proto>int <name>XDrawLines</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>XPoint* <name>points</name></param>
            <param>int <name>count</name></param> <param>int <name>mode</name></param>
        </command>
        <command>
            <proto>int <name>XDrawSegments</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>XSegment* <name>segments</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>int <name>XDrawRectangle</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>unsigned <name>width</name></param>
            <param>unsigned <name>height</name></param>
        </command>
        <command>
            <proto>int <name>XDrawRectangles</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>XRectangle* <name>rectangles</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>int <name>XDrawArc</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>unsigned <name>width</name></param>
            <param>unsigned <name>height</name></param> <param>int <name>start</name></param>
            <param>int <name>extent</name></param>
        </command>
        <command>
            <proto>int <name>XDrawArcs</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>XArc* <name>arcs</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>int <name>XFillRectangle</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>unsigned <name>width</name></param>
            <param>unsigned <name>height</name></param>
        </command>
        <command>
            <proto>int <name>XFillRectangles</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>XRectangle* <name>rectangles</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>int <name>XFillArc</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>unsigned <name>width</name></param>
            <param>unsigned <name>height</name></param> <param>int <name>start</name></param>
            <param>int <name>extent</name></param>
        </command>
        <command>
            <proto>int <name>XFillArcs</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>XArc* <name>arcs</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>int <name>XFillPolygon</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>XPoint* <name>points</name></param>
            <param>int <name>count</name></param> <param>int <name>shape</name></param>
            <param>int <name>mode</name></param>
        </command>
        <command>
            <proto>int <name>XDrawString</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>const char* <name>text</name></param>
            <param>int <name>length</name></param>
        </command>
        <command>
            <proto>int <name>XDrawImageString</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>const char* <name>text</name></param>
            <param>int <name>length</name></param>
        </command>
        <command>
            <proto>int <name>XDrawText</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>XTextItem* <name>items</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>int <name>XDrawString16</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>const XChar2b* <name>text</name></param>
            <param>int <name>length</name></param>
        </command>
        <command>
            <proto>int <name>XDrawImageString16</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>const XChar2b* <name>text</name></param>
            <param>int <name>length</name></param>
        </command>
        <command>
            <proto>int <name>XDrawText16</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>XTextItem16* <name>items</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>void <name>XmbDrawString</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>XFontSet <name>fonts</name></param> <param>GC <name>gc</name></param>
            <param>int <name>x</name></param> <param>int <name>y</name></param>
            <param>const char* <name>text</name></param> <param>int <name>length</name></param>
        </command>
        <command>
            <proto>void <name>XmbDrawImageString</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>XFontSet <name>fonts</name></param> <param>GC <name>gc</name></param>
            <param>int <name>x</name></param> <param>int <name>y</name></param>
            <param>const char* <name>text</name></param> <param>int <name>length</name></param>
        </command>
        <command>
            <proto>void <name>XmbDrawText</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>XmbTextItem* <name>items</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>void <name>XwcDrawString</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>XFontSet <name>fonts</name></param> <param>GC <name>gc</name></param>
            <param>int <name>x</name></param> <param>int <name>y</name></param>
            <param>const wchar_t* <name>text</name></param> <param>int <name>length</name></param>
        </command>
        <command>
            <proto>void <name>XwcDrawImageString</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>XFontSet <name>fonts</name></param> <param>GC <name>gc</name></param>
            <param>int <name>x</name></param> <param>int <name>y</name></param>
            <param>const wchar_t* <name>text</name></param> <param>int <name>length</name></param>
        </command>
        <command>
            <proto>void <name>XwcDrawText</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>XwcTextItem* <name>items</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>void <name>Xutf8DrawString</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>XFontSet <name>fonts</name></param> <param>GC <name>gc</name></param>
            <param>int <name>x</name></param> <param>int <name>y</name></param>
            <param>const char* <name>text</name></param> <param>int <name>length</name></param>
        </command>
        <command>
            <proto>void <name>Xutf8DrawImageString</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>XFontSet <name>fonts</name></param> <param>GC <name>gc</name></param>
            <param>int <name>x</name></param> <param>int <name>y</name></param>
            <param>const char* <name>text</name></param> <param>int <name>length</name></param>
        </command>
        <command>
            <proto>void <name>Xutf8DrawText</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>drawable</name></param>
            <param>GC <name>gc</name></param> <param>int <name>x</name></param>
            <param>int <name>y</name></param> <param>XmbTextItem* <name>items</name></param>
            <param>int <name>count</name></param>
        </command>
        <command>
            <proto>int <name>XClearArea</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>window</name></param>
            <param>int <name>x</name></param> <param>int <name>y</name></param>
            <param>unsigned <name>width</name></param> <param>unsigned <name>height</name></param>
            <param>Bool <name>exposes</name></param>
        </command>
        <command>
            <proto>int <name>XClearWindow</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>window</name></param>
        </command>
        <command>
            <proto>int <name>XCopyArea</name></proto>
            <param>Display* <name>display</name></param> <param>XID <name>from</name></param>
            <param>XID <name>to</name></param> <param>GC <name>gc</name></param>
            <param>int <name>from_x</name></param> <param>int <name>from_y</name></param>
            <param>unsigned <name>width</name></param> <param>unsigned <name>height</name></param>
            <param>int <name>x</name></param> <param>int <name>y</name></param>
        </command>
    </commands>
    <feature api="xlib" name="XLIB">
        <require>
            <command name="XDrawPoint"/>
            <command name="XDrawPoints"/>
            <command name="XDrawLine"/>
            <command name="XDrawLines"/>
            <command name="XDrawSegments"/>
            <command name="XDrawRectangle"/>
            <command name="XDrawRectangles"/>
            <command name="XDrawArc"/>
            <command name="XDrawArcs"/>
            <command name="XFillRectangle"/>
            <command name="XFillRectangles"/>
            <command name="XFillArc"/>
            <command name="XFillArcs"/>
            <command name="XFillPolygon"/>
            <command name="XDrawString"/>
            <command name="XDrawImageString"/>
            <command name="XDrawText"/>
            <command name="XDrawString16"/>
            <command name="XDrawImageString16"/>
            <command name="XDrawText16"/>
            <command name="XmbDrawString"/>
            <command name="XmbDrawImageString"/>
            <command name="XmbDrawText"/>
            <command name="XwcDrawString"/>
            <command name="XwcDrawImageString"/>
            <command name="XwcDrawText"/>
            <command name="Xutf8DrawString"/>
            <command name="Xutf8DrawImageString"/>
            <command name="Xutf8DrawText"/>
            <command name="XClearArea"/>
            <command name="XClearWindow"/>
            <command name="XCopyArea"/>
        </require>
    </feature>
</registry>
