"""A red square 5 units away and a blue one 20 away, by a shader with a matrix of its own."""
from OpenGL import GL

VERTEX = """#version 150
uniform float eye;
flat out vec4 tint;
void main() {
    int far = gl_VertexID / 6, corner = gl_VertexID % 3 + gl_VertexID % 6 / 3;
    float w = far == 1 ? 20. : 5.;
    vec2 place = vec2(corner % 2, corner / 2) * .4 + vec2(-.2, far - .7);
    gl_Position = vec4(place * w + vec2(eye * .08 * (w - 10.), 0), 1.05 * w - 2.05, w);
    tint = vec4(1 - far, 0, far, 1);
}"""
FRAGMENT = """#version 150
flat in vec4 tint;
out vec4 color;
void main() { color = tint; }"""


def draw(program, eye=0):
    GL.glBindVertexArray(GL.glGenVertexArrays(1))
    GL.glUseProgram(program)
    GL.glUniform1f(GL.glGetUniformLocation(program, "eye"), eye)
    GL.glEnable(GL.GL_DEPTH_TEST)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
    GL.glDrawArrays(GL.GL_TRIANGLES, 0, 12)
