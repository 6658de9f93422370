"""`linclass explore`: a page on which samples and weights can be moved. The browser draws paths and sends events."""
