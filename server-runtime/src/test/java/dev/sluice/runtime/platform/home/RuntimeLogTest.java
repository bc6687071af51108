package dev.sluice.runtime.platform.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuntimeLogTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    @Test
    void theRuntimesLogIsSetAsideAtTenMegabytesAndOneOldLogIsKept(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("50% sluice.log");
        var context = new LoggerContext();
        context.setMDCAdapter(new LogbackMDCAdapter());
        Logger log = context.getLogger("test");
        log.addAppender(RuntimeLog.appender(context, file));

        for (int line = 0; line < 250; line++) {
            log.warn("x".repeat(100_000));
        }
        context.stop();

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("50% sluice.log", "50% sluice.log.1");
        assertThat(Files.size(file)).isLessThan(5L << 20);
        assertThat(Files.size(folder.resolve("50% sluice.log.1"))).isBetween(10_000_000L, 11L << 20);
    }

    @Test
    void aChildsLogIsSetAsideWhileTheChildGoesOnWriting(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("console.log");
        Process child = new ProcessBuilder("/bin/sh", "-c", "head -c 10485761 /dev/zero; read -r _; echo more")
                .redirectOutput(ProcessBuilder.Redirect.appendTo(file.toFile()))
                .start();
        try {
            new ChildLog(file).trimWhile(child);
            await().atMost(TIMEOUT).until(() -> Files.exists(folder.resolve("console.log.1")) && Files.size(file) == 0);
        } finally {
            child.getOutputStream().close();
        }

        assertThat(child.waitFor(TIMEOUT)).isTrue();
        assertThat(file).hasContent("more");
        assertThat(folder.resolve("console.log.1")).hasSize(10_485_761);
    }
}
