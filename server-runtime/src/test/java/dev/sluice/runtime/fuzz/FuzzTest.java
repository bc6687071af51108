package dev.sluice.runtime.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.Jazzer;
import dev.sluice.runtime.failure.query.SearchFuzz;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Replays each parser's seeds. With {@code -Dfuzz.seconds=N}, Jazzer then looks for that long for an input that breaks
 * the parser's properties, and one that it finds is added to the seeds. {@code -Dfuzz.only=Search} picks a parser.
 */
class FuzzTest {
    private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);
    private static final String ONLY = System.getProperty("fuzz.only", "");

    @ParameterizedTest
    @ValueSource(
            classes = {
                NamesFuzz.class,
                MetadataFuzz.class,
                PathsFuzz.class,
                TemplatesFuzz.class,
                DialectsFuzz.class,
                SearchFuzz.class
            })
    void aParserKeepsItsProperties(Class<?> parser, @TempDir Path folder) throws Exception {
        FuzzSeeds seeds = FuzzSeeds.of(parser);
        Method properties = parser.getMethod("fuzzerTestOneInput", byte[].class);

        assertThat(seeds.read()).isNotEmpty();
        for (byte[] seed : seeds.read()) {
            try {
                properties.invoke(null, (Object) seed);
            } catch (InvocationTargetException e) {
                throw new AssertionError("The seed " + FuzzSeeds.line(seed) + " breaks a property.", e.getCause());
            }
        }
        if (SECONDS > 0 && parser.getSimpleName().startsWith(ONLY)) {
            fuzz(parser, seeds, folder);
        }
    }

    /** In a JVM of its own, as Jazzer rewrites the classes that it watches and ends the process when it is done. */
    private static void fuzz(Class<?> parser, FuzzSeeds seeds, Path folder) throws IOException, InterruptedException {
        Path corpus = Files.createDirectory(folder.resolve("corpus"));
        for (byte[] seed : seeds.read()) {
            Files.write(Files.createTempFile(corpus, "seed", ""), seed);
        }
        Path finding = folder.resolve("finding");
        Path log = folder.resolve("jazzer.log");
        int status = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+EnableDynamicAgentLoading",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "--sun-misc-unsafe-memory-access=allow",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Jazzer.class.getName(),
                        "--target_class=" + parser.getName(),
                        "--instrumentation_includes=dev.sluice.**",
                        "--custom_hook_includes=dev.sluice.**",
                        "--reproducer_path=" + folder,
                        "-exact_artifact_path=" + finding,
                        "-max_total_time=" + SECONDS,
                        "-max_len=400",
                        "-timeout=20",
                        corpus.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        if (Files.exists(finding)) {
            seeds.add(Files.readAllBytes(finding));
        }
        String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        assertThat(status)
                .as(output.substring(Math.max(0, output.indexOf("== Java Exception"))))
                .isZero();
        output.lines()
                .filter(line -> line.startsWith("Done "))
                .forEach(line -> System.out.println(parser.getSimpleName() + ": " + line));
    }
}
