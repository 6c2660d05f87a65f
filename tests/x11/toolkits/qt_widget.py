"""usage: qt_widget.py [quad]"""
import sys

from OpenGL import GL
from PyQt5 import QtGui, QtWidgets

import markers


class View(QtWidgets.QOpenGLWidget):
    def initializeGL(self):
        self.program = QtGui.QOpenGLShaderProgram()
        self.program.addCacheableShaderFromSourceCode(QtGui.QOpenGLShader.Vertex, markers.VERTEX)
        self.program.addCacheableShaderFromSourceCode(
            QtGui.QOpenGLShader.Fragment, markers.FRAGMENT)
        self.program.link()

    def paintGL(self):
        if "quad" in sys.argv:
            for eye, buffer in enumerate((GL.GL_BACK_LEFT, GL.GL_BACK_RIGHT)):
                GL.glDrawBuffer(buffer)
                markers.draw(self.program.programId(), eye)
        else:
            markers.draw(self.program.programId())
        self.update()


application = QtWidgets.QApplication([])
window = QtWidgets.QWidget()
window.resize(440, 300)
View(window).setGeometry(40, 0, 400, 300)
panel = QtWidgets.QLabel(window)
panel.setGeometry(20, 100, 60, 40)
panel.setStyleSheet("background: #ff0")
window.show()
application.exec()
