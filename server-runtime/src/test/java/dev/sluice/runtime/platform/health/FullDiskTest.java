package dev.sluice.runtime.platform.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.api.UploadApi;
import dev.sluice.runtime.testkit.EventSender;
import dev.sluice.runtime.testkit.FileRig;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** No disk has room for this reserve. {@link DiskRoomTest} shows space coming back. */
class FullDiskTest {
    @Test
    void aFullDiskRefusesEventsAndUploadsAndNothingElse() {
        try (TestRuntime runtime = TestRuntime.builder()
                .setting("disk.reserveMb", Integer.MAX_VALUE)
                .start()) {
            FileRig rig = new FileRig(runtime).define(FileRig.TYPED);
            try (var sender = new EventSender(
                            runtime, runtime.createKey(rig.pipeline().project()));
                    var stranger = new EventSender(runtime, "wrong")) {
                EventSender.Reply refused = sender.send(rig.code(), "{\"n\": 1}");

                assertThat(refused.refusal()).isEqualTo("503 SERVICE_ERROR");
                assertThat(refused.retryAfter()).isPresent();
                assertThat(refused.body().path("error").asText()).startsWith("Sluice's disk is full");
                assertThat(stranger.send(rig.code(), "{}").refusal()).isEqualTo("401 UNAUTHORIZED");
            }
            var upload = new UploadApi.NewUpload(
                    UUID.randomUUID().toString(), rig.pipeline().project(), "a.csv", 1, null, null);
            assertThatThrownBy(() -> runtime.api().call(UploadApi.START, upload))
                    .hasMessageStartingWith("Sluice's disk is full");
            assertThat(rig.receipts()).isEmpty();
        }
    }
}
