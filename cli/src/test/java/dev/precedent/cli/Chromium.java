package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/** A headless browser, whose checks wait until they hold. */
record Chromium(ChromeDriver driver) implements AutoCloseable {
    /** Skips the test, and says so, if the browser or its driver is not on the PATH. */
    static Chromium start(Path downloads) {
        Optional<File> browser = find("chromium", "chromium-browser", "google-chrome");
        Optional<File> driver = find("chromedriver");
        if (browser.isEmpty() || driver.isEmpty()) {
            System.err.println("Skipping the browser tests: they need chromium and chromedriver on the PATH.");
        }
        assumeTrue(browser.isPresent() && driver.isPresent());
        ChromeOptions options = new ChromeOptions()
                .setBinary(browser.orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--window-size=1280,900",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        return new Chromium(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(driver.orElseThrow())
                        .build(),
                options));
    }

    private static Optional<File> find(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }

    void open(ServedPage page, String route) {
        driver.get("about:blank");
        driver.get(page.address() + "#/" + route);
    }

    /** Repeats a check until it passes, or fails with its last error. */
    void eventually(Runnable check) {
        new WebDriverWait(driver, Duration.ofSeconds(30), Duration.ofMillis(40))
                .ignoring(AssertionError.class, StaleElementReferenceException.class)
                .until(ignored -> {
                    check.run();
                    return true;
                });
    }

    /** The text of each visible element that matches. */
    List<String> texts(String selector) {
        List<?> texts = (List<?>) run(
                "return [...document.querySelectorAll(arguments[0])].filter(one => one.checkVisibility()).map(one => one.innerText)",
                selector);
        return texts.stream().map(String::valueOf).toList();
    }

    void expect(String selector, String... texts) {
        eventually(() ->
                assertThat(String.join("\n", texts(selector))).as(selector).contains(texts));
    }

    void expectCount(String selector, int count) {
        eventually(() -> assertThat(texts(selector)).as(selector).hasSize(count));
    }

    void expectRoute(String part) {
        eventually(() -> assertThat(driver.getCurrentUrl()).contains(part));
    }

    /** Waits for an element with this text to be in the window. */
    void expectInView(String selector, String text) {
        eventually(() ->
                assertThat(run("""
        return [...document.querySelectorAll(arguments[0])].some(one => one.innerText.includes(arguments[1])
          && one.getBoundingClientRect().bottom > 100 && one.getBoundingClientRect().top < innerHeight)""", selector, text)).as(text + " is in view").isEqualTo(true));
    }

    void click(String selector, String text) {
        expect(selector, text);
        WebElement found = (WebElement) run(
                "return [...document.querySelectorAll(arguments[0])].find(one => one.checkVisibility() && one.innerText.includes(arguments[1]))",
                selector,
                text);
        run("arguments[0].scrollIntoView({block: 'nearest'})", found);
        found.click();
    }

    void choose(String label, String option) {
        String selector = "select[aria-label='" + label + "']";
        expect(selector, option);
        new Select(driver.findElement(By.cssSelector(selector))).selectByVisibleText(option);
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void resize(int width) {
        driver.manage().window().setSize(new Dimension(width, 900));
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** The warnings and errors since the last call. A load that the security policy blocks is one. */
    List<String> complaints() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
