package dev.sluice.domain;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules for the files of every module. They run here because this module is built first. */
class SourceLayoutTest {
    private static final Path CHECKOUT = Path.of("..");
    private static final String PACKAGE_INFO = "package-info.java";
    private static final int MAX_CLASSES = 25;

    static List<Path> modules() throws IOException {
        return Pattern.compile("<module>(.+)</module>")
                .matcher(Files.readString(CHECKOUT.resolve("pom.xml")))
                .results()
                .map(module -> CHECKOUT.resolve(module.group(1)))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("modules")
    void eachPackageIsSmallAndStatesItsJob(Path module) throws IOException {
        Map<Path, List<Path>> packages =
                classes(module.resolve("src/main")).stream().collect(groupingBy(Path::getParent));

        assertThat(packages.keySet()).isNotEmpty().allSatisfy(folder -> {
            assertThat(packages.get(folder)).hasSizeLessThanOrEqualTo(MAX_CLASSES);
            assertThat(folder.resolve(PACKAGE_INFO)).content().startsWith("/**");
        });
    }

    @ParameterizedTest
    @MethodSource("modules")
    void noTwoClassesShareAName(Path module) throws IOException {
        assertThat(classes(module.resolve("src")))
                .extracting(Path::getFileName)
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"architecture.md", "contributing.md"})
    void theManualNamesOnlyClassesThatExist(String page) throws IOException {
        Set<String> existing = new HashSet<>();
        for (Path module : modules()) {
            classes(module.resolve("src"))
                    .forEach(file -> existing.add(file.getFileName().toString().replace(".java", "")));
        }

        assertThat(Pattern.compile("`([A-Z][a-z]\\w+)[`.]")
                        .matcher(Files.readString(CHECKOUT.resolve("docs").resolve(page)))
                        .results()
                        .map(name -> name.group(1)))
                .isNotEmpty()
                .allMatch(existing::contains, "the name of a class");
    }

    private static List<Path> classes(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".java") && !file.endsWith(PACKAGE_INFO))
                    .toList();
        }
    }
}
