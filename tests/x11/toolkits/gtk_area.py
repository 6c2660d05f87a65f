import gi
from OpenGL import GL
from OpenGL.GL.shaders import compileProgram, compileShader

import markers

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402


def render(area, _context):
    if not hasattr(area, "program"):
        area.program = compileProgram(compileShader(markers.VERTEX, GL.GL_VERTEX_SHADER),
                                      compileShader(markers.FRAGMENT, GL.GL_FRAGMENT_SHADER),
                                      validate=False)
    markers.draw(area.program)
    GLib.idle_add(area.queue_render)
    return True


view = Gtk.GLArea(has_depth_buffer=True, width_request=400, height_request=300)
view.connect("render", render)
panel = Gtk.Label(width_request=40)
style = Gtk.CssProvider()
style.load_from_data(b"label { background: #ff0; }")
panel.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
row = Gtk.Box()
row.add(panel)
row.add(view)
window = Gtk.Window(child=row)
window.show_all()
Gtk.main()
