package dev.sluice.runtime.ops.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.domain.api.RuntimeApi.Service;
import dev.sluice.domain.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineChecksTest {
    @TempDir
    Path folder;

    @Test
    void underAGibibyteOrTheReserveIsAFault() {
        assertThat(MachineChecks.disk(1L << 30, 0).ok()).isTrue();
        assertFault(MachineChecks.disk(300L << 20, 0), "Only 0.3 GiB free. Make room");
        assertFault(MachineChecks.disk(2L << 30, 3L << 30), "input is refused below 3.0 GiB. Make room");
    }

    @Test
    void secretsThatOthersMayReadAreAFault() throws IOException {
        Path secrets = Files.createDirectory(new Home(folder, folder).secrets());
        Files.setPosixFilePermissions(secrets, PosixFilePermissions.fromString("rwxr-xr-x"));

        assertFault(checks().homeFolder(), "chmod 700");
    }

    @ParameterizedTest
    @CsvSource({"orphaned, sluice stop", "unreachable, its settings", "restarting, logs/minio.log"})
    void aServiceThatIsNotRunningIsAFault(String state, String advice) {
        assertFault(checks().service(new Service("minio", state, null)), advice);
    }

    private MachineChecks checks() {
        return new MachineChecks(new Home(folder, folder), Map.of());
    }

    private static void assertFault(Finding finding, String advice) {
        assertThat(finding.ok()).isFalse();
        assertThat(finding.message()).contains(advice);
    }
}
