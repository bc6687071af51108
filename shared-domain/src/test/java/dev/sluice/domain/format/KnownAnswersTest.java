package dev.sluice.domain.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each folder of {@code cases} shows a fault that people have met in importers, with its right answer. */
class KnownAnswersTest {
    static List<Path> inputs() throws IOException, URISyntaxException {
        try (Stream<Path> files =
                Files.walk(Path.of(KnownAnswersTest.class.getResource("cases").toURI()))) {
            return files.filter(file -> file.getFileName().toString().startsWith("input."))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void givesTheExpectedRecords(Path input) throws Exception {
        ReadResult result = ReadResult.of(LocalFile.of(input), ReadPlan.PLAIN);

        assertThat(result.cleanRecords()).isNotEmpty();
        assertThat(Json.array().addAll(result.parsed()))
                .isEqualTo(Json.parse(Files.readString(input.resolveSibling("expected.json"))));
    }
}
