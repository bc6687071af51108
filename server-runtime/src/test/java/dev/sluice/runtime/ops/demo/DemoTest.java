package dev.sluice.runtime.ops.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DemoTest {
    @Test
    void withNoDisplayItReportsAndStopsAndASecondRunDoublesNothing() throws IOException {
        try (TestRuntime runtime = TestRuntime.builder().build()) {
            Cli first = runtime.cliInOwnJvm("demo");

            assertThat(first.exitCode()).as("%s", first).isZero();
            assertThat(first.out())
                    .containsPattern("new-york.2025-q4.pipeline.csv +partial +528 +470 +0 +58\n")
                    .containsPattern("frankfurt.2026-q1.pipeline.csv +succeeded +512 +512 +0 +0\n")
                    .containsPattern("acme/markets/stock_price +48 +close is not a decimal")
                    .containsPattern("acme/markets/trades +25 +side");
            assertThat(runtime.cli("status", "--json").json().get("services")).isEmpty();

            runtime.start();
            Cli second = runtime.cli("demo");

            assertThat(first.out()).endsWith(second.out());
            assertThat(second.err()).contains("already in acme/markets");
            MongoDatabase data = runtime.data(ProjectRef.parse("acme/markets"));
            assertThat(data.getCollection("prices").countDocuments()).isEqualTo(470 + 512);
            assertThat(data.getCollection("trades").countDocuments()).isEqualTo(450);

            Path watched = Path.of(runtime.home().root() + "-demo");
            assertThat(second.err()).contains("drop in " + watched);
            assertThat(data.getCollection("fx_rates").countDocuments()).isPositive();
            Files.copy(watched.resolve("examples/rates-2026-q1.csv"), watched.resolve("dropped.csv"));
            Cli pull = runtime.cli("sources", "pull", "--pipeline", "acme/markets/fx_rates", "--wait");
            assertThat(pull.exitCode()).as("%s", pull).isZero();
            assertThat(data.getCollection("fx_rates").countDocuments(Filters.gte("date", LocalDate.of(2026, 1, 1))))
                    .isEqualTo(64 * 4);
            Cli doctor = runtime.cli("doctor");
            assertThat(doctor.exitCode()).as("%s", doctor).isZero();
        }
    }

    @Test
    void someonesOwnProjectOfTheSameCodeIsLeftAlone() {
        TestRuntime runtime = SharedRuntime.get();
        runtime.apply("{\"organisation\": \"acme\", \"project\": \"markets\"}");
        String before = runtime.cli("export", "--project", "acme/markets").out();

        Cli demo = runtime.cli("demo");

        assertThat(demo.out()).contains("acme/markets-2/stock_price");
        assertThat(runtime.cli("export", "--project", "acme/markets").out()).isEqualTo(before);
    }
}
