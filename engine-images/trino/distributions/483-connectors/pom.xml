<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse-trino-distributions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>roundhouse-trino-483-connectors</artifactId>
  <description>One plugin folder for Trino 483. Its jar is the service list that the connectors' own jars lack</description>

  <dependencies>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-memory</artifactId>
      <version>483</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-tpch</artifactId>
      <version>483</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <sync todir="${project.build.directory}/plugin">
                  <mappedresources>
                    <resources>
                      <file file="${project.build.directory}/${project.build.finalName}.jar"/>
                      <restrict>
                        <path refid="maven.runtime.classpath"/>
                        <name name="*.jar"/>
                      </restrict>
                    </resources>
                    <flattenmapper/>
                  </mappedresources>
                </sync>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
