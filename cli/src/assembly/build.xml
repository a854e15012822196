<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes what users install. cli/pom.xml runs it, and gives the properties that are not set here. -->
<project name="packages" basedir="../..">
  <property name="layout" location="${target}/layout"/>
  <property name="packages" location="${target}/packages"/>
  <property name="system" value="${system.os}-${system.cpu}"/>

  <!-- An installation without a Java. -->
  <target name="layout">
    <delete dir="${layout}"/>
    <copy todir="${layout}" includeEmptyDirs="false">
      <fileset dir="." includes="bin/**" excludes="bin/install*,bin/lib/build.sh"/>
      <fileset dir=".." includes="README.md,LICENSE,docs/**"/>
      <fileset dir="src/main" includes="plugins/**"/>
      <fileset dir="${target}" includes="licenses/**"/>
    </copy>
    <copy file="../.claude-plugin/marketplace.json" todir="${layout}/.claude-plugin">
      <filterchain>
        <replacestring from="./cli/src/main/" to="./"/>
      </filterchain>
    </copy>
    <copy file="src/assembly/licenses.md" tofile="${layout}/licenses/README.md"/>
    <!-- SPDX gives each licence as JSON, with its text on one line. -->
    <copy todir="${layout}/licenses" encoding="UTF-8">
      <fileset dir="${target}/spdx/resources/stdlicenses"/>
      <globmapper from="*.json" to="*.txt"/>
      <filterchain>
        <linecontainsregexp regexp='^  "licenseText": '/>
        <replaceregex pattern='^[^:]*: "(.*)",$' replace="\1"/>
        <replacestring from="\n" to="&#10;"/>
        <replacestring from='\"' to='"'/>
        <replacestring from="\u0027" to="'"/>
        <replacestring from="\u003c" to="&lt;"/>
        <replacestring from="\u003e" to="&gt;"/>
      </filterchain>
    </copy>
    <copy file="${target}/precedent.jar" todir="${layout}/lib"/>
    <echo file="${layout}/lib/build" message="${build.name}&#10;"/>
    <chmod file="${layout}/bin/precedent" perm="755"/>
  </target>

  <target name="packages">
    <delete dir="${packages}"/>
    <mkdir dir="${packages}"/>
    <property name="root" value="precedent-${version}"/>
    <archive file="${root}-java.tar.gz" root="${root}"/>

    <!-- The layout stays as it is, for cli/bin/install. -->
    <property name="full" location="${target}/standalone"/>
    <delete dir="${full}"/>
    <copy todir="${full}">
      <fileset dir="${layout}"/>
    </copy>
    <copy todir="${full}/runtime">
      <fileset dir="${runtime}" excludes="**/*_coh.jsa"/>
    </copy>
    <delete dir="${runtime}"/>
    <antcall target="standalone-${archive.type}"/>

    <condition property="npm.bin" value="bin/precedent.js" else="bin/precedent">
      <equals arg1="${system.os}" arg2="win32"/>
    </condition>
    <copy file="src/assembly/npm/precedent.js" todir="${full}/bin"/>
    <manifest-for-npm template="system.json" folder="${full}"/>
    <archive file="precedent-history-${system}-${version}.tgz" root="package" from="${full}"/>

    <property name="chooser" location="${target}/npm"/>
    <copy file="src/assembly/npm/precedent.js" todir="${chooser}/bin"/>
    <copy todir="${chooser}">
      <fileset dir=".." includes="README.md,LICENSE"/>
    </copy>
    <manifest-for-npm template="any.json" folder="${chooser}"/>
    <archive file="precedent-history-${version}.tgz" root="package" from="${chooser}"/>

    <copy todir="${packages}">
      <fileset dir="bin" includes="install*"/>
    </copy>
    <chmod file="${packages}/install" perm="755"/>
    <checksum algorithm="SHA-256" fileext=".sum" pattern="{0}  {1}">
      <fileset dir="${packages}"/>
    </checksum>
    <concat destfile="${packages}/SHA256SUMS" fixlastline="true" eol="lf">
      <fileset dir="${packages}" includes="*.sum"/>
    </concat>
    <fixcrlf file="${packages}/SHA256SUMS" eol="lf"/>
    <delete dir="${packages}" includes="*.sum"/>
    <delete dir="${full}"/>
  </target>

  <target name="standalone-tar">
    <archive file="${root}-standalone-${system}.tar.gz" root="${root}" from="${full}"/>
  </target>

  <target name="standalone-zip">
    <zip destfile="${packages}/${root}-standalone-${system}.zip">
      <zipfileset dir="${full}" prefix="${root}"/>
    </zip>
  </target>

  <macrodef name="archive">
    <attribute name="file"/>
    <attribute name="root"/>
    <attribute name="from" default="${layout}"/>
    <sequential>
      <property name="programs" value="bin/precedent,bin/precedent.js,runtime/bin/*,runtime/lib/jspawnhelper,runtime/lib/jexec"/>
      <tar destfile="${packages}/@{file}" compression="gzip" longfile="posix">
        <tarfileset dir="@{from}" prefix="@{root}" includes="${programs}" filemode="755"/>
        <tarfileset dir="@{from}" prefix="@{root}" excludes="${programs}"/>
      </tar>
    </sequential>
  </macrodef>

  <macrodef name="manifest-for-npm">
    <attribute name="template"/>
    <attribute name="folder"/>
    <sequential>
      <copy file="src/assembly/npm/@{template}" tofile="@{folder}/package.json" overwrite="true">
        <filterchain>
          <expandproperties/>
        </filterchain>
      </copy>
    </sequential>
  </macrodef>
</project>
