package dev.sluice.runtime.platform.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void theDocumentedFileGivesTheDefaults() throws IOException {
        Settings settings = load("""
                environment: oss
                schedule:
                  checkFileNotifierQueue: "5000"
                ttlFileNotifierQueueMessages: "60"
                server: {host: 127.0.0.1, port: 5000}
                cache: {ttlSeconds: 300}
                """, Map.of());

        assertThat(settings).isEqualTo(Settings.defaults());
        assertThat(List.of(settings.rawBucket(), settings.dataBucket(), settings.fileQueue()))
                .containsExactly("oss-raw", "oss-data", "oss-file-notifier");
        assertThat(settings.files()).isEqualTo(new Settings.FileRuns(1000, 10_000, 60, 30, 0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "# only a comment\n",
                "---\n",
                "server:\n",
                "server: {}",
                "{server: {port: 5000}}",
                "\uFEFFenvironment: oss"
            })
    void aFileThatSaysNothingNewGivesTheDefaults(String text) throws IOException {
        assertThat(load(text, Map.of())).isEqualTo(Settings.defaults());
    }

    @Test
    void theEnvironmentOverridesTheFileWhereverItsUnderscoresGo() throws IOException {
        Settings settings = load(
                "server: {port: 1}\ncache: {ttlSeconds: 2}\nfiles.maxFailures: 3",
                Map.of(
                        "SLUICE_SERVER_PORT",
                        "6000",
                        "SLUICE_CACHE_TTLSECONDS",
                        "7",
                        "SLUICE_OBJECT_STORE_FAILURE_BUCKET",
                        "oops"));

        assertThat(settings.server().port()).isEqualTo(6000);
        assertThat(settings.cache().ttlSeconds()).isEqualTo(7);
        assertThat(settings.files().maxFailures()).isEqualTo(3);
        assertThat(settings.objectStore().failureBucket()).isEqualTo("oops");
    }

    @Test
    void aListIsYamlOrTextWithCommas() throws IOException {
        Settings settings = load("process: {roles: [worker, api]}", Map.of("SLUICE_PROCESS_QUEUES", "default, a:b"));

        assertThat(settings.process())
                .isEqualTo(new Settings.ProcessScope(
                        Set.of(ProcessRole.API, ProcessRole.WORKER), List.of("default", "a:b")));
    }

    @Test
    void anApiKeyForTemporalTravelsUnderTlsUnlessThatIsTurnedOff() throws IOException {
        String text = "temporal: {address: 'a:1', apiKey: k}";

        assertThat(load(text, Map.of()).temporal().access().tls()).isTrue();
        assertThat(load(text, Map.of("SLUICE_TEMPORAL_TLS", "false"))
                        .temporal()
                        .access()
                        .tls())
                .isFalse();
    }

    @Test
    void variablesThatAreNotSettingsAreLeftAlone() throws IOException {
        Map<String, String> environment = Stream.of(
                        "HOME", "CACHE", "URL", "TOKEN", "ALERTS_URL", "SERVICE_HOST", "MONGODB_PASSWORD")
                .collect(Collectors.toMap(name -> "SLUICE_" + name, _ -> "x"));

        assertThat(load("", environment)).isEqualTo(Settings.defaults());
    }

    @Test
    void aMisspeltVariableIsRefused() {
        assertThatThrownBy(() -> load("", Map.of("SLUICE_SERVER_PROT", "1")))
                .hasMessage("SLUICE_SERVER_PROT is not a setting. Did you mean SLUICE_SERVER_PORT?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            server: {prot: 1}                  | server.prot          | Did you mean server.port?
            server: {colour: red}              | server.colour        | one of: server.host, server.port, server.certificateFile,
            metrics:                           | metrics              | is not a setting
            server: 5000                       | server               | is a section
            server: {port: 70000}              | server.port          | from 0 to 65535
            server: {port: [1]}                | server.port          | whole number
            server: {port: {}}                 | server.port          | whole number
            cache: {ttlSeconds: 1.5}           | cache.ttlSeconds     | whole number
            environment: My Env                | environment          | lower-case
            objectStore: {endpoint: http://s3} | objectStore.endpoint | needs objectStore.secretKey
            objectStore: {accessKey: a}        | objectStore.accessKey | needs objectStore.endpoint
            process: {roles: [api, cook]}      | process.roles        | api, worker and notifier
            process: {roles: []}               | process.roles        | api, worker and notifier
            process: {queues: [a b]}           | process.queues       | task queues
            process: {roles: api, queues: a}   | process.queues       | with the role worker
            secrets: {masterKey: abc}          | secrets.masterKey    | 64 hexadecimal digits
            secrets: {adminToken: short}       | secrets.adminToken   | 20 to 200
            temporal: {apiKey: k}              | temporal.apiKey      | needs temporal.address
            temporal: {tls: maybe}             | temporal.tls         | true or false
            temporal: {address: 'a:1', keyFile: k} | temporal.keyFile | needs temporal.certificateFile
            temporal: {address: 'a:1', tls: false, caFile: c} | temporal.caFile | turns off
            temporal: {address: somewhere}     | temporal.address     | a host and a port
            """)
    void aFaultNamesTheSettingItsFileAndTheWayOut(String text, String name, String advice) {
        assertThatThrownBy(() -> load(text, Map.of()))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith(name + " in " + folder.resolve("application.yaml"))
                .hasMessageContaining(advice);
    }

    @Test
    void allFaultsComeAtOnceAndNoneRepeatsASecret() {
        assertThatThrownBy(() -> load("mongodb: {uri: 'me:hunter2@db'}\nsever: {port: 1}", Map.of()))
                .hasMessageContainingAll("mongodb.uri", "sever.port")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void brokenYamlGivesItsLine() {
        assertThatThrownBy(() -> load("environment: oss\nserver: {port: 1\n", Map.of()))
                .hasMessageContaining("is not valid YAML at line");
    }

    @Test
    void printedSettingsHoldNoSecret() throws IOException {
        Settings settings = load("""
                mongodb: {uri: "mongodb://me:hunter2@db"}
                objectStore: {endpoint: "http://s3", accessKey: me, secretKey: hunter2}
                activemq: {url: "tcp://mq:61616", user: me, password: hunter2}
                temporal: {address: "temporal:7233", apiKey: hunter2}
                secrets: {adminToken: hunter2hunter2hunter2, webhookToken: hunter2hunter2hunter2}
                """, Map.of());

        assertThat(settings.activemq().password()).isEqualTo("hunter2");
        assertThat(settings.toString()).doesNotContain("hunter2");
    }

    @Test
    void theManualListsEverySetting() throws IOException {
        var values = new SettingValues(Map.of(), Map.of());
        Settings.read(values);

        assertThat(Files.readString(Path.of("../docs/operating.md")))
                .contains(values.names().stream().map(name -> "`" + name + "`").toList());
    }

    private Settings load(String text, Map<String, String> environment) throws IOException {
        return Settings.load(Files.writeString(folder.resolve("application.yaml"), text), environment);
    }
}
