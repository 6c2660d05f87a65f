"""The far square is translucent, and so passes through depth peeling."""
import vtkmodules.vtkRenderingOpenGL2  # noqa: F401
from vtkmodules import vtkRenderingCore as core
from vtkmodules.vtkFiltersSources import vtkPlaneSource


def square(mapper, actor, color, x, y, z, side):
    plane = vtkPlaneSource()
    plane.SetOrigin(x, y, z)
    plane.SetPoint1(x + side, y, z)
    plane.SetPoint2(x, y + side, z)
    mapper.SetInputConnection(plane.GetOutputPort())
    actor.SetMapper(mapper)
    actor.GetProperty().SetColor(color)
    return actor


renderer = core.vtkRenderer()
renderer.UseDepthPeelingOn()
near = square(core.vtkPolyDataMapper(), core.vtkActor(), (1, 0, 0), -.25, -1, -5, .5)
far = square(core.vtkPolyDataMapper(), core.vtkActor(), (0, 0, 1), -1, 1, -20, 2)
far.ForceTranslucentOn()
for actor in (near, far):
    actor.GetProperty().LightingOff()
    renderer.AddActor(actor)
renderer.AddActor2D(square(core.vtkPolyDataMapper2D(), core.vtkActor2D(), (1, 1, 0), 20, 20, 0, 40))
camera = renderer.GetActiveCamera()
camera.SetPosition(0, 0, 0)
camera.SetFocalPoint(0, 0, -10)
camera.SetClippingRange(1, 40)

window = core.vtkRenderWindow()
window.SetSize(400, 300)
window.SetMultiSamples(0)
window.AddRenderer(renderer)
while True:
    window.Render()
