package dev.sluice.runtime.source.files.intake;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.UUID;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The burst is left unfinished, so this test has a runtime of its own. The benchmark file-burst times the wait. */
@Tag("slow")
class FileFairnessTest {
    private static final int BURST = 2000;

    @Test
    void theSingleFilesOfOnePipelineOvertakeTheBurstOfAnother() {
        try (TestRuntime runtime = TestRuntime.builder().start()) {
            FileProject busy = new FileProject(runtime).define(FileProject.TYPED);
            FileProject quiet = new FileProject(runtime).define(FileProject.TYPED);
            // The first run of a process loads many classes.
            quiet.load(csv(1, 1));

            assertThat(IntStream.rangeClosed(1, BURST)
                            .boxed()
                            .gather(Gatherers.mapConcurrent(16, n -> busy.put(busy.key("f" + n, "csv"), csv(n, n)))))
                    .hasSize(BURST);
            long waiting = BURST - busy.rows().countDocuments();
            Receipt throughBucket = quiet.load(csv(2, 2));
            Receipt byUpload = upload(quiet, csv(3, 3).getBytes(UTF_8));

            assertThat(List.of(throughBucket, byUpload))
                    .map(FileProject::summary)
                    .containsOnly("succeeded 1=1+0+0");
            assertThat(BURST - busy.rows().countDocuments())
                    .as("the files that both have overtaken, of %d that were waiting", waiting)
                    .isGreaterThan(waiting * 3 / 4);
        }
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
