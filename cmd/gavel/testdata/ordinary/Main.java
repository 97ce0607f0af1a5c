import java.io.*;
import java.net.InetAddress;
import java.nio.file.*;
import java.text.NumberFormat;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.IntStream;

public class Main {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

    static boolean holdsText(Path path) throws IOException {
        Files.write(path, "42".getBytes());
        return Files.readAllLines(path).get(0).equals("42");
    }

    static boolean works(String wanted) throws Exception {
        switch (wanted) {
        case "try temporary file":
            return holdsText(Files.createTempFile("work", ".tmp")) && File.createTempFile("work", ".tmp").delete();
        case "try working folder":
            return holdsText(Paths.get("é")) && Files.size(Files.copy(Paths.get("é"), Paths.get("b"))) == 2;
        case "try home folder":
            return new File(System.getProperty("user.home")).isDirectory();
        case "try threads":
            return CompletableFuture.supplyAsync(() -> IntStream.range(0, 10).parallel().sum()).get() == 45;
        case "try deep recursion":
            return depth(200000) == 200000;
        case "try deep recursion in a thread":
            FutureTask<Integer> task = new FutureTask<>(() -> depth(200000));
            new Thread(null, task, "solve", 1 << 28).start();
            return task.get() == 200000;
        case "try shell command":
            return new ProcessBuilder("sh", "-c", "exit 7").start().waitFor() == 7;
        case "try locale":
            return NumberFormat.getCurrencyInstance().format(3).equals("$3.00") && String.format("%,.1f", 1234.5).equals("1,234.5");
        case "try time zone":
            return Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo")).getHour() == 9 && LocalDate.now() != null;
        case "try user name":
            return System.getProperty("user.name").matches("\\w.*");
        case "try host address":
            return InetAddress.getByName("localhost").isLoopbackAddress();
        case "try /dev/stdin":
            return Files.readAllBytes(Paths.get("/dev/stdin")) != null;
        case "try random numbers":
            return new java.security.SecureRandom().nextInt(1) == 0 && UUID.randomUUID() != null;
        case "try own memory use":
            return Runtime.getRuntime().availableProcessors() > 0
                && java.lang.management.ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax() > 0;
        case "try logging":
            java.util.logging.Logger.getGlobal().info("debug");
            return true;
        case "try recovering from a full heap":
            try {
                return new long[1 << 30].length > 0;
            } catch (OutOfMemoryError full) {
                full.printStackTrace();
                return true;
            }
        case "try large output":
            System.out.print(String.join("", Collections.nCopies(300000, "1234567\n")));
            System.exit(0);
        }
        return false;
    }

    public static void main(String[] args) throws Exception {
        if (works(new BufferedReader(new InputStreamReader(System.in)).readLine())) System.out.println("ok");
    }
}
