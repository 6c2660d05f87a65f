#pragma once

#include "shim/session/dispatcher.hpp"

/// Keeps twins in step with what happens to the program's images outside any framebuffer.
namespace stereoshim {

/// The area has been given pixels that are the same for both eyes.
void note_upload(Dispatcher& dispatcher, ObjectName image, const Rect& area);
/// Call these two before the driver, or before anything else uses the image.
void note_new_storage(Dispatcher& dispatcher, ObjectName image);
void note_deletion(Dispatcher& dispatcher, ObjectName image);

/// For glCopyImageSubData between first levels, after the driver has had it.
void note_image_copy(Dispatcher& dispatcher, ObjectName from, const Rect& area, ObjectName to,
                     Point offset);

}  // namespace stereoshim
