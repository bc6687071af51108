package dev.sluice.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Opens every screen on a runtime that holds the demo, waits for the demo's data on each, and takes the manual's
 * pictures. The installer's test runs it on the packaged Java and jars, in a folder that it may fill.
 */
public final class Tour {
    private static final PipelineRef PRICES = PipelineRef.parse("acme/markets/stock_price");

    private final ConsoleDriver console;

    private Tour(ConsoleDriver console) {
        this.console = console;
    }

    public static void main(String[] arguments) {
        try (var console = new ConsoleDriver(() -> RuntimeAddress.find(System.getenv()), Path.of("console"))) {
            var tour = new Tour(console);
            for (Section section : Section.values()) {
                tour.visit(section);
            }
        } catch (Throwable e) {
            e.printStackTrace(System.err);
            System.exit(1);
        }
        System.exit(0);
    }

    /** A switch expression, so that a new screen does not compile until it has a visit. */
    private void visit(Section section) throws IOException {
        console.click(section.title());
        String last = switch (section) {
            case OVERVIEW -> overview();
            case PIPELINES -> pipelines();
            case FAILURES -> failures();
            case FILES -> files();
            case ACCESS -> access();
        };
        System.out.println(section.title() + " opened, and showed: " + last);
    }

    private String overview() {
        console.sees("Exchange rates", "58 open failures");
        console.click("5 min");
        return picture("overview", "New cause");
    }

    private String pipelines() {
        console.go(Place.of(Section.PIPELINES, PRICES));
        console.click("JSON");
        loaded("\"price_reviews\"");
        console.click("Versions");
        loaded("Version 1");
        console.click("Canvas");
        console.click("Sample");
        console.click("Use stored failures");
        console.click("Node Prepare");
        console.click("Add a step");
        console.click("Replace a value");
        console.type("Field", "close");
        console.type("Replace", "n/a");
        return picture("editor", "48 fixed");
    }

    private String failures() {
        console.go(Place.of(Section.FAILURES, PRICES));
        console.sees("58 failures", "volume is below the minimum of 0");
        console.click("close is \"n/a\", which is not a decimal");
        return picture("failures", "\"close\": \"n/a\"");
    }

    private String files() throws IOException {
        console.go(Place.of(Section.FILES, PRICES));
        console.click("Partial");
        picture("console-receipt", "Show 58 open failures");
        console.click("Raw bucket");
        loaded("frankfurt");
        console.click("Receipts");
        console.go(Place.upload(PRICES, List.of(monthlyFiles())));
        picture("console-plan", "close is \"n/a\", which is not a decimal");
        console.click("Upload 2 files");
        return loaded("12 read, 11 delivered, 1 failed");
    }

    private String access() {
        console.go(Place.of(Section.ACCESS, PRICES));
        console.sees("Markets (sample)", "New API key");
        return loaded("local-mongodb");
    }

    private String picture(String name, String text) {
        loaded(text);
        console.snapshot(name);
        return text;
    }

    private String loaded(String text) {
        console.eventually(() -> assertThat(console.text())
                .contains(text, "Connected to")
                .doesNotContain("Loading ", "Could not load", "That did not work"));
        return text;
    }

    private static Path monthlyFiles() throws IOException {
        Path folder = Files.createDirectories(Path.of("spring").toAbsolutePath());
        for (int month : List.of(4, 5)) {
            var rows = new StringBuilder("symbol;date;open;close;volume\n");
            for (int day = 13; day < 25; day++) {
                String close = month == 4 && day == 16 ? "n/a" : (25 + day) + "," + (3 * day);
                rows.append(
                        "ALDR;%d.0%d.2026;%d,%d;%s;%d\n".formatted(day, month, 24 + day, 2 * day, close, 9173 * day));
            }
            Files.writeString(folder.resolve(month == 4 ? "April.csv" : "May.csv"), rows);
        }
        Files.writeString(folder.resolve(".DS_Store"), "Bud1");
        return folder;
    }
}
