# From the repository's root: docker build -f exporter/Dockerfile -t kraftlet-exporter .

# The jar is the same on every architecture, so it is built on the builder's own.
FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS jar
WORKDIR /src
COPY pom.xml ./
COPY exporter/pom.xml exporter/
COPY exporter/src/main exporter/src/main
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dquick -Dmaven.test.skip package

FROM eclipse-temurin:17-jdk AS stage
COPY exporter/stage-image exporter/archive-classes exporter/kraftlet-exporter exporter/jvm.options /exporter/
COPY --from=jar /src/exporter/target/kraftlet-exporter.jar /exporter/target/
RUN mkdir /staged && /exporter/stage-image /staged

FROM scratch
COPY --from=stage /staged /
ENV JAVA_HOME=/opt/java LANG=C.UTF-8 PATH=/opt/kraftlet-exporter:/bin
# By number, so that runAsNonRoot can check it. The exporter writes no file: the root may be read-only.
USER 65532:65532
WORKDIR /
# It listens on loopback until --web.listen-address says otherwise, as the chart does.
EXPOSE 8080
ENTRYPOINT ["kraftlet-exporter"]
