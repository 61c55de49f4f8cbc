# The encoder of MP4 films, and a small font for Chinese, Japanese and Korean.
apt_install ffmpeg fonts-wqy-microhei
