package dev.sluice.runtime.platform.home;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.Duration;
import dev.sluice.domain.home.Home;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Sends the log of the runtime and its libraries to a file in the home, which keeps the terminal for notices. */
public final class RuntimeLog {
    // Messages quote file names and users' text. Control characters are replaced, so that these cannot forge a line.
    private static final String LINE_PATTERN =
            "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0} %replace(%msg){'\\p{Cntrl}+', ' '}%n%ex{25}";

    private RuntimeLog() {}

    public static Path file(Home home) {
        return home.logs().resolve("sluice.log");
    }

    public static void writeTo(Home home) {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.reset();
        context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender(context, file(home)));
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        // The pool's warnings about broken connections advise settings that Sluice does not have.
        context.getLogger("com.zaxxer.hikari").setLevel(Level.ERROR);
        // POI warns of harmless oddities in .xls files, and may quote their cells.
        context.getLogger("org.apache.poi").setLevel(Level.OFF);
        // The SSH client warns of each broken connection, which the source reports itself.
        context.getLogger("org.apache.sshd").setLevel(Level.OFF);
        context.getLogger("dev.sluice").setLevel(Level.INFO);
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        Logger log = LoggerFactory.getLogger(RuntimeLog.class);
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> log.error("Thread {} failed.", thread.getName(), e));
    }

    static RollingFileAppender<ILoggingEvent> appender(LoggerContext context, Path file) {
        var encoder = new PatternLayoutEncoder();
        encoder.setContext(context);
        encoder.setPattern(LINE_PATTERN);
        encoder.setCharset(StandardCharsets.UTF_8);
        encoder.start();
        var atTenMegabytes = new SizeBasedTriggeringPolicy<ILoggingEvent>();
        atTenMegabytes.setContext(context);
        // By default the size is checked once a minute, in which a flood of errors can fill a disk.
        atTenMegabytes.setCheckIncrement(new Duration(0));
        atTenMegabytes.start();
        var appender = new RollingFileAppender<ILoggingEvent>();
        appender.setContext(context);
        appender.setFile(file.toString());
        appender.setEncoder(encoder);
        appender.setTriggeringPolicy(atTenMegabytes);
        appender.setRollingPolicy(new SingleBackupPolicy(file));
        appender.start();
        return appender;
    }

    /** Keeps one old log. Logback's policies read the path as a pattern, which breaks if the home's name has a %. */
    private static final class SingleBackupPolicy extends RollingPolicyBase {
        private final Path file;

        SingleBackupPolicy(Path file) {
            this.file = file;
        }

        @Override
        public void rollover() {
            try {
                Files.move(file, file.resolveSibling(file.getFileName() + ".1"), StandardCopyOption.REPLACE_EXISTING);
            } catch (IOException e) {
                throw new RolloverFailure("The full log could not be set aside.", e);
            }
        }

        @Override
        public String getActiveFileName() {
            return file.toString();
        }
    }
}
