<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>roundhouse-trino</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>distributions</module>
    <module>testing</module>
  </modules>
</project>
