<?xml version="1.0" encoding="UTF-8"?>
<!-- What the C API's library calls in this one. It is no public interface. -->
<registry>
    <commands>
        <command>
            <proto>GLboolean <name>glReadLastDrawnSTEREOSHIM</name></proto>
            <param>GLboolean <name>is_right_eye</name></param>
            <param>GLsizei <name>width</name></param>
            <param>GLsizei <name>height</name></param>
            <param>void* <name>pixels</name></param>
        </command>
    </commands>
    <feature api="gl" name="STEREOSHIM">
        <require>
            <command name="glReadLastDrawnSTEREOSHIM"/>
        </require>
    </feature>
</registry>
