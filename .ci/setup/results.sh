# The programs that results are made for: PedPy, a browser, a reader of PDF, and Slurm, which the test
# of --slurm starts through tests/results/with-slurm.sh.
apt_install chromium fonts-liberation iproute2 munge poppler-utils slurm-client slurmctld slurmd
pip_install "pedpy==1.5.*" playwright ruff
shellcheck tests/results/with-slurm.sh
ruff check --no-cache tests/results
ruff format --no-cache --check tests/results
