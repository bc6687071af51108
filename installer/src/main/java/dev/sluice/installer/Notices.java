package dev.sluice.installer;

import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.file.PathUtils;

/** The licences of the shipped libraries, read from the libraries themselves so that the list cannot fall behind. */
final class Notices {
    /** Those that let a library be shipped, unchanged, beside code under the Apache License. */
    private static final Pattern SHIPPABLE = Pattern.compile(
            "Apache|\\bMIT\\b|BSD|Eclipse (Public|Distribution)|\\bE[PD]L\\b|SIL Open Font|Public Domain|CC0"
                    + "|Go License|Bouncy Castle|Classpath Exception|GPLv2\\+CE|LGPL-2\\.1",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern LICENCE_FILE = Pattern.compile(
            "(.*/)?([\\w-]*(licen[cs]e|notice)[\\w-]*(\\.(txt|md|html))?|OFL\\.txt|about\\.html)",
            Pattern.CASE_INSENSITIVE);

    /** That licence asks for a copy of its text, which the MariaDB driver's jar lacks. */
    private static final String LGPL = "LGPL-2.1.txt";

    private Notices() {}

    static void write(Checkout checkout, Path legal) throws IOException {
        Files.createDirectories(legal);
        for (String own : List.of("LICENSE", "NOTICE")) {
            Files.copy(checkout.root().resolve(own), legal.resolve(own));
        }
        PathUtils.copyFile(Objects.requireNonNull(Notices.class.getResource(LGPL)), legal.resolve(LGPL));
        var list = new StringBuilder("The libraries in this package. The licence files that a jar holds are copied"
                + " to its folder under libraries/.\n");
        for (Path jar : checkout.libraries().stream()
                .sorted(Comparator.comparing(Path::getFileName))
                .toList()) {
            list.append('\n').append(entry(jar));
            copyLicenceFiles(jar, legal.resolve("libraries"));
        }
        Files.writeString(legal.resolve("libraries.txt"), list);
    }

    /** A library that offers several licences is taken under one that allows shipping it. */
    static String entry(Path jar) {
        Pom pom = Pom.of(jar);
        List<String> licences = pom.inherited("licenses", "license", "name");
        if (licences.stream().noneMatch(SHIPPABLE.asPredicate())) {
            throw new SetupException(jar.getFileName() + " has the licences " + licences + ", and none is known to"
                    + " allow shipping it. Remove the library, or read its licence and add that to Notices.");
        }
        var entry = new StringBuilder(jar.getFileName() + " (" + pom.group() + ")\n");
        for (List<String> lines : List.of(licences, pom.inherited("licenses", "license", "url"))) {
            lines.forEach(line -> entry.append("  ").append(line).append('\n'));
        }
        pom.inherited("scm", "url").stream()
                .filter(url -> !url.contains("${"))
                .forEach(url -> entry.append("  Source: ").append(url).append('\n'));
        return entry.toString();
    }

    private static void copyLicenceFiles(Path jar, Path libraries) throws IOException {
        Path folder = libraries.resolve(jar.getFileName().toString().replaceFirst("\\.jar$", ""));
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream()
                    .filter(it -> LICENCE_FILE.matcher(it.getName()).matches())
                    .toList()) {
                String name = entry.getName().replaceFirst("^META-INF/", "").replace('/', '-');
                Path copy = Files.createDirectories(folder).resolve(name);
                try (InputStream text = zip.getInputStream(entry)) {
                    Files.write(copy, text.readAllBytes());
                }
            }
        }
    }
}
