// Offers a file that was made in the browser: to save, and to share where the browser can.
// `done` is called once the file was saved or shared, and not if sharing was cancelled.
// Calling it again with the same elements offers the new file in place of the old one.
function offerFile(file, { save, share }, done) {
  const download = () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = file.name;
    link.click();
    // Safari asks first, and reads the address only after the answer.
    setTimeout(() => URL.revokeObjectURL(link.href), 10 * 60 * 1000);
    done();
  };
  save.onclick = (event) => {
    event.preventDefault();
    download();
  };
  share.hidden = !navigator.canShare?.({ files: [file] });
  share.onclick = (event) => {
    event.preventDefault();
    navigator.share({ files: [file] }).then(
      () => done(),
      (error) => {
        // Chrome refuses some types of file only now, after saying that it could share them.
        if (error.name === "NotAllowedError") share.hidden = true;
      },
    );
  };
}
