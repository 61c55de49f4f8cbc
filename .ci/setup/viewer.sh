# A display in memory with software OpenGL, and a program to press keys on it.
apt_install xvfb xdotool xauth libgl1 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0
