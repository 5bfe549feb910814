FROM gcr.io/oss-fuzz-base/base-builder:v1
# Only their headers are used, so that the targets link nothing dynamically.
RUN git clone --depth 1 --branch 9.1.0 https://github.com/fmtlib/fmt /opt/fmt && \
    git clone --depth 1 --branch v3.3.0 https://github.com/marzer/tomlplusplus /opt/toml && \
    git clone --depth 1 --branch v0.8.1 https://github.com/Cyan4973/xxHash /opt/xxhash && \
    git clone --depth 1 --branch v3.2.3 https://github.com/nemtrif/utfcpp /opt/utfcpp && \
    ln -s source /opt/utfcpp/utf8cpp
ENV CPLUS_INCLUDE_PATH=/opt/fmt/include:/opt/toml/include:/opt/xxhash:/opt/utfcpp
COPY . $SRC/lockstep
WORKDIR $SRC/lockstep
COPY .clusterfuzzlite/build.sh $SRC/
