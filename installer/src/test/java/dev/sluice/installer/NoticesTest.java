package dev.sluice.installer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.runtime.platform.home.PrivateFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoticesTest {
    @TempDir
    Path repository;

    @Test
    void aLibraryHasItsParentsLicence() {
        assertThat(Notices.entry(libraryUnder("The MIT License")))
                .isEqualTo("child-2.jar (org.sample.tools)\n  The MIT License\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GNU Affero General Public License", "Limited use permitted", ""})
    void anyOtherLicenceStopsThePackaging(String licence) {
        assertThatThrownBy(() -> Notices.entry(libraryUnder(licence)))
                .hasMessageContainingAll("child-2.jar", "none is known to allow shipping it");
    }

    private Path libraryUnder(String licence) {
        PrivateFiles.write(
                repository.resolve("org/sample/parent/1/parent-1.pom"),
                "<project><licenses><license><name>" + licence + "</name></license></licenses></project>");
        PrivateFiles.write(repository.resolve("org/sample/tools/child/2/child-2.pom"), """
                <project>
                  <parent><groupId>org.sample</groupId><artifactId>parent</artifactId><version>1</version></parent>
                  <groupId>org.sample.tools</groupId>
                </project>
                """);
        return repository.resolve("org/sample/tools/child/2/child-2.jar");
    }
}
