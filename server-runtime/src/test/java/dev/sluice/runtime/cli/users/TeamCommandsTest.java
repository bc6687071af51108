package dev.sluice.runtime.cli.users;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.SavedSignIn;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SelfSignedCertificate;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A team on a runtime with TLS: the owner at its home, and a user on a machine of their own. */
@Tag("slow")
class TeamCommandsTest {
    private static final String PASSWORD = "plum kettle orbit";
    private static final String PIPELINE = "acme/markets/prices";

    @TempDir
    Path folder;

    @Test
    void aUserSignsInOverTlsAndTheOwnersCommandsAndTheWebhookNeedNoCertificate() throws Exception {
        SelfSignedCertificate pem = SelfSignedCertificate.create(folder, "EC");
        try (TestRuntime runtime = TestRuntime.builder()
                .setting("server.certificateFile", pem.certificateFile().toString())
                .setting("server.keyFile", pem.keyFile().toString())
                .setting("files.sweepSeconds", 3600)
                .start()) {
            String url = runtime.url().toString();
            assertThat(url).startsWith("https://localhost:");
            assertThat(runtime.cli("status", "--json").json().get("url").asText())
                    .isEqualTo(url);
            Path bundle = Files.writeString(folder.resolve("bundle.json"), """
                    {"organisation": "acme", "project": "markets", "pipelines": [{"pipelineCode": "prices",
                     "startNodeId": "end", "nodes": {"end": {"type": "end", "target_id": "out"}},
                     "targets": {"out": {"connector": "local-mongodb", "collection": "rows"}}}]}""");
            done(runtime.cli("apply", bundle.toString()));
            done(Cli.typing(
                    PASSWORD, runtime.environment(), "user create Ana --organisation acme --role analyst".split(" ")));

            Map<String, String> laptop =
                    new HashMap<>(Map.of("SLUICE_HOME", folder.resolve("ana").toString(), "SLUICE_URL", url));
            assertThat(Cli.typing(PASSWORD, laptop, "login", "ana").err()).contains("is not trusted", "SLUICE_CA_FILE");
            laptop.put("SLUICE_CA_FILE", pem.certificateFile().toString());
            laptop.put("SLUICE_URL", url.replace("localhost", "127.0.0.1"));
            assertThat(Cli.typing(PASSWORD, laptop, "login", "ana").err()).contains("for another name");
            laptop.put("SLUICE_URL", url.replace("https", "http"));
            assertThat(Cli.typing(PASSWORD, laptop, "login", "ana").exitCode()).isOne();
            laptop.put("SLUICE_URL", url);
            assertThat(done(Cli.typing(PASSWORD, laptop, "login", "ana")).err()).contains("analyst in acme");
            laptop.remove("SLUICE_CA_FILE");
            Path saved = SavedSignIn.file(Home.of(laptop), runtime.url());
            assertThat(saved).content().doesNotContain(PASSWORD);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(saved)))
                    .isEqualTo("rw-------");

            new FileProject(runtime).put("acme/markets/prices.1.pipeline.csv", FileProject.csv(1, 2));
            await().atMost(FileProject.TIMEOUT)
                    .until(() -> Cli.run(laptop, "runs", "list").out().contains("succeeded"));
            Path file = Files.writeString(folder.resolve("march.csv"), FileProject.csv(3, 4));
            done(Cli.run(laptop, "ingest", file.toString(), "--pipeline", PIPELINE, "--wait"));

            Path steps = Files.writeString(folder.resolve("fix.json"), """
                    [{"transformation_fn": "Transformation.JSON.remove_key", "transformation_params": {"key": "x"}}]""");
            assertThat(done(Cli.run(laptop, "failures", "save-repair", steps.toString(), "--pipeline", PIPELINE))
                            .out())
                    .contains("waits for an admin");
            String draft =
                    runtime.cli("draft", "list", "--json").json().get("id").asText();
            assertThat(Cli.run(laptop, "draft", "approve", draft).err()).contains("needs the role admin");
            assertThat(runtime.cli("draft", "approve", draft).out()).contains("version 2");

            done(Cli.typing(PASSWORD + "\nmoss ladder violet", laptop, "user", "password"));
            assertThat(runtime.cli("token", "list", "--json").json().get("user").asText())
                    .isEqualTo("ana");
            done(Cli.run(laptop, "logout"));
            assertThat(saved).doesNotExist();
            assertThat(runtime.cli("token", "list", "--json").out()).isEmpty();
            assertThat(runtime.cli("audit", "--user", "ana", "--action", "upload", "--since", "1h")
                            .out())
                    .hasLineCount(2)
                    .containsPattern("ana +file.upload +acme/markets +done .*march");
        }
    }

    private static Cli done(Cli cli) {
        assertThat(cli.exitCode()).as("%s", cli).isZero();
        return cli;
    }
}
