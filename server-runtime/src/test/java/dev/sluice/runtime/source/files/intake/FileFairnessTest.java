package dev.sluice.runtime.source.files.intake;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The burst is left unfinished, so this test has a runtime of its own. */
@Tag("slow")
class FileFairnessTest {
    private static final int BURST = 2000;
    private static final Duration MAX_WAIT = Duration.ofSeconds(3);

    @Test
    void aBurstOfFilesDoesNotDelayTheSingleFileOfAnotherPipeline() {
        try (TestRuntime runtime = TestRuntime.builder().start()) {
            FileProject busy = new FileProject(runtime).define(FileProject.TYPED);
            FileProject quiet = new FileProject(runtime).define(FileProject.TYPED);
            // The first run of a process loads many classes.
            quiet.load(csv(1, 1));

            assertThat(IntStream.rangeClosed(1, BURST)
                            .boxed()
                            .gather(Gatherers.mapConcurrent(16, n -> busy.put(busy.key("f" + n, "csv"), csv(n, n)))))
                    .hasSize(BURST);
            Duration throughBucket = timeToLoad(() -> quiet.load(csv(2, 2)));
            Duration byUpload = timeToLoad(() -> upload(quiet, csv(3, 3).getBytes(UTF_8)));

            assertThat(busy.rows().countDocuments()).isLessThan(BURST);
            assertThat(throughBucket).isLessThan(MAX_WAIT);
            assertThat(byUpload).isLessThan(MAX_WAIT);
        }
    }

    private static Duration timeToLoad(Supplier<Receipt> load) {
        Instant sent = Instant.now();
        Receipt receipt = load.get();
        assertThat(summary(receipt)).isEqualTo("succeeded 1=1+0+0");
        return Duration.between(sent, receipt.endedAt());
    }

    private static Receipt upload(FileProject project, byte[] content) {
        AdminApi api = project.runtime().api();
        String id = UUID.randomUUID().toString();
        String path = project.code() + ".upload.pipeline.csv";
        api.call(
                UploadApi.START,
                new UploadApi.NewUpload(id, project.pipeline().project(), path, content.length, null, null));
        api.upload(UploadApi.PART, new UploadApi.Part(id, 1), new ByteArrayInputStream(content), content.length);
        return project.settled(
                api.call(UploadApi.COMPLETE, new UploadApi.OfUpload(id)).key());
    }
}
