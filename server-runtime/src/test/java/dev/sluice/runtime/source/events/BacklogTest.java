package dev.sluice.runtime.source.events;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BacklogTest {
    private final Backlog backlog = new Backlog(100);

    @Test
    void theEventsOfOtherProcessesFillItAndFreeIt() {
        backlog.correct(100, backlog.snapshot());
        assertThat(backlog.admit(1)).isFalse();

        backlog.correct(99, backlog.snapshot());
        assertThat(backlog.admit(1)).isTrue();
    }

    @Test
    void whatArrivesDuringACountIsCountedOnceWhetherOrNotTheCountSawIt() {
        for (long counted : new long[] {0, 60}) {
            var fresh = new Backlog(100);
            Backlog.Snapshot before = fresh.snapshot();
            fresh.admit(60);
            fresh.arrived(60, true);

            fresh.correct(counted, before);

            assertThat(fresh.size()).isEqualTo(60);
        }
    }

    @Test
    void aWriteThatTheCountSawBeforeItsRequestDidIsCountedOnce() {
        backlog.admit(60);
        backlog.correct(60, backlog.snapshot());
        backlog.arrived(60, true);

        assertThat(backlog.size()).isEqualTo(60);
    }

    @Test
    void aBatchThatEndsDuringACountDoesNotComeBack() {
        backlog.correct(100, backlog.snapshot());
        Backlog.Snapshot before = backlog.snapshot();
        backlog.finished(100);

        backlog.correct(100, before);

        assertThat(backlog.size()).isZero();
    }
}
