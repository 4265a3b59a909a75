<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>console</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../adapter-cli/target/lib</directory>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
    <!-- At the same paths as in a checkout, so that the manual's commands work in both. -->
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <fileMode>0644</fileMode>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE*</include>
        <include>docs/**</include>
        <include>examples/*.sql</include>
        <include>examples/data/**</include>
        <include>examples/visits/**</include>
        <include>examples/src/main/**</include>
        <include>examples/target/mapreduce-examples.jar</include>
      </includes>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${project.basedir}/../adapter-all/target/odps-hadoop-all.jar</source>
      <outputDirectory>share</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>
</assembly>
