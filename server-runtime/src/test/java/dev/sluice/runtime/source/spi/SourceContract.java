package dev.sluice.runtime.source.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.PipelineOverview;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What holds for every {@link Source}. A source's test extends this, and says how to send data through it. */
public abstract class SourceContract {
    protected final FileProject project = FileProject.typed();

    /** A record of {@link FileProject#TYPED}. One whose {@code close} is not a number fails. */
    public record Price(int n, String close) {}

    /**
     * Returns when the source has acknowledged the records. A second call with the same {@code requestId} is what a sender
     * does when it has missed the acknowledgement.
     */
    protected abstract void send(UUID requestId, List<Price> records);

    protected static byte[] csv(List<Price> records) {
        return records.stream()
                .map(price -> price.n() + "," + price.close() + "\n")
                .collect(Collectors.joining("", "n,close\n", ""))
                .getBytes(StandardCharsets.UTF_8);
    }

    @Test
    void eachRecordIsDeliveredOrLoggedAsItArrived() {
        send(UUID.randomUUID(), List.of(new Price(1, "1.5"), new Price(2, "n/a"), new Price(3, "3.5")));

        awaitCounts("2+0+1");
        assertThat(project.numbers()).containsExactly(1, 3);
        assertThat(project.failures("open")).singleElement().asString().contains("n/a");
    }

    @Test
    void aRepeatedRequestDeliversAndCountsNothingTwice() {
        UUID requestId = UUID.randomUUID();
        List<Price> records = List.of(new Price(1, "1.5"), new Price(2, "n/a"));
        send(requestId, records);
        awaitCounts("1+0+1");

        send(requestId, records);
        send(UUID.randomUUID(), List.of(new Price(3, "3.5"), new Price(4, "4.5")));

        awaitCounts("3+0+1");
        assertThat(project.numbers()).containsExactlyInAnyOrder(1, 3, 4);
        assertThat(project.failures("open")).hasSize(1);
    }

    @Test
    void whatIsAcknowledgedWhileThePipelineIsPausedArrivesWhenItResumes() {
        setPaused(true);
        send(UUID.randomUUID(), List.of(new Price(1, "1.5")));
        await().atMost(FileProject.TIMEOUT).until(() -> backlog() > 0);
        assertThat(project.numbers()).isEmpty();

        setPaused(false);

        awaitCounts("1+0+0");
        assertThat(project.numbers()).containsExactly(1);
    }

    private void setPaused(boolean paused) {
        project.runtime().api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(project.pipeline(), null, paused));
    }

    private long backlog() {
        var figures = overview().figures();
        return figures.backlog().events() + figures.backlog().runs() + figures.heldRuns();
    }

    private void awaitCounts(String expected) {
        await().atMost(FileProject.TIMEOUT).untilAsserted(() -> {
            assertThat(backlog()).isZero();
            assertThat(overview().counts()).isEqualTo(expected);
        });
    }

    private PipelineOverview overview() {
        return new PipelineOverview(project.runtime(), project.pipeline());
    }
}
