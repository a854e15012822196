package dev.precedent.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.channels.FileChannel;
import org.apache.lucene.index.IndexWriter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.precedent");

    @Test
    void dependenciesPointOneWay() {
        noClasses()
                .that()
                .resideInAPackage("dev.precedent.core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.precedent.indexer..", "dev.precedent.cli..")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage("dev.precedent.indexer..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.precedent.cli..")
                .check(PRODUCT);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.precedent.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theCommandLineAndTheAdaptersKnowNoLucene() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.precedent.cli..", "dev.precedent.core.agent..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.lucene..")
                .check(PRODUCT);
    }

    @Test
    void commandsGetTheirSurroundingsAsAValue() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.precedent.cli.command..",
                        "dev.precedent.cli.flags..",
                        "dev.precedent.cli.operation..",
                        "dev.precedent.cli.render..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(System.class)
                .check(PRODUCT);
    }

    @Test
    void coreWritesNothingAndOnlyTheServersAndTheTeamOpenASocket() {
        noClasses()
                .that()
                .resideInAPackage("dev.precedent.core..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(IndexWriter.class, FileChannel.class, FileOutputStream.class)
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.precedent.cli.server", "dev.precedent.cli.ui")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAnyPackage("java.net..", "com.sun.net..")
                        .and(DescribedPredicate.not(JavaClass.Predicates.equivalentTo(URI.class))))
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.precedent.indexer.team.cluster")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hc..", "org.opensearch.client.transport..")
                .check(PRODUCT);
    }

    /** On Windows these keep other programs from deleting the file, which the classes of java.nio do not. */
    @Test
    void noFileIsOpenedThroughJavaIo() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.precedent.cli")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(RandomAccessFile.class, FileInputStream.class, FileReader.class)
                .check(PRODUCT);
    }
}
