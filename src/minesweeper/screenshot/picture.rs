//! A decoded picture, and ways to sample it.

use std::io::{Cursor, Read};

use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};

use super::ScreenshotError;
use super::colour::Colour;
use super::geometry::{Area, Axis, PerAxis};
use crate::error::Result;
use crate::minesweeper::limits::{PICTURE_BYTES, PIXELS};
use crate::util::grid::{Grid, Size};

/// The pixels of a screenshot. There is at least one.
pub(super) struct Picture {
    rgb: RgbImage,
    /// The brightness of each pixel, in reading order.
    luma: Vec<u8>,
}

impl Picture {
    /// Decodes a PNG, JPEG or WebP file. Its size is checked before any pixel is decoded.
    pub fn decode(input: impl Read) -> Result<Self> {
        let mut file = vec![];
        input.take(PICTURE_BYTES.max + 1).read_to_end(&mut file)?;
        PICTURE_BYTES.check(file.len())?;

        let reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
        let decoder = reader.into_decoder().map_err(undecodable)?;
        let (width, height) = decoder.dimensions();
        PIXELS.check(u64::from(width) * u64::from(height))?;
        if width == 0 || height == 0 {
            return Err(ScreenshotError::NoBoard.into());
        }
        let rgb = DynamicImage::from_decoder(decoder).map_err(undecodable)?.into_rgb8();
        let luma = rgb.as_chunks::<3>().0.iter().map(|&pixel| luma_of(pixel)).collect();
        Ok(Self { rgb, luma })
    }

    /// The number of pixels along `axis`.
    pub fn length(&self, axis: Axis) -> usize {
        match axis {
            Axis::X => self.rgb.width() as usize,
            Axis::Y => self.rgb.height() as usize,
        }
    }

    /// The brightness of each pixel, row by row.
    pub fn luma_rows(&self) -> impl Iterator<Item = &[u8]> {
        self.luma.chunks_exact(self.length(Axis::X))
    }

    /// The colour of a pixel. Past an edge of the picture, it is that of the nearest one.
    pub fn pixel(&self, x: usize, y: usize) -> Colour {
        let x = x.min(self.length(Axis::X) - 1);
        let y = y.min(self.length(Axis::Y) - 1);
        let [red, green, blue] = self.rgb.get_pixel(x as u32, y as u32).0;
        Colour::rgb(red, green, blue)
    }

    /// The colours of `count` × `count` evenly spread pixels of `area`.
    pub fn samples(&self, area: Area, count: usize) -> impl Iterator<Item = Colour> {
        area.y.samples(count).flat_map(move |y| {
            area.x.samples(count).map(move |x| self.pixel(x as usize, y as usize))
        })
    }

    /// `area`, resized to `count` × `count` pixels by bilinear interpolation.
    pub fn resample(&self, area: Area, count: usize) -> Grid<Colour> {
        let mut colours = Vec::with_capacity(count * count);
        for y in area.y.samples(count) {
            colours.extend(area.x.samples(count).map(|x| self.interpolate(x, y)));
        }
        Grid::from_vec(Size { width: count, height: count }, colours)
    }

    /// The mean brightness of each column of `area` if `axis` is X, or else of each row. It is
    /// empty if the area is outside the picture.
    pub fn profile(&self, area: Area, axis: Axis) -> Vec<f32> {
        let pixels = PerAxis::from_fn(|axis| area[axis].pixels(self.length(axis)));
        let across = &pixels[axis.other()];
        if across.is_empty() {
            return vec![];
        }
        let strides = PerAxis { x: 1, y: self.length(Axis::X) };
        let mean_at = |along: usize| {
            let luma = |across| self.luma[along * strides[axis] + across * strides[axis.other()]];
            let sum: u32 = across.clone().map(|across| u32::from(luma(across))).sum();
            sum as f32 / across.len() as f32
        };
        pixels[axis].clone().map(mean_at).collect()
    }

    /// The difference between the lightest and the darkest value of that [profile](Self::profile).
    pub fn contrast(&self, area: Area, axis: Axis) -> f32 {
        let profile = self.profile(area, axis);
        let lightest = profile.iter().copied().fold(0.0, f32::max);
        let darkest = profile.iter().copied().fold(lightest, f32::min);
        lightest - darkest
    }

    fn interpolate(&self, x: f32, y: f32) -> Colour {
        // A pixel's colour is that of its centre, which is half a pixel from its corner.
        let x = (x - 0.5).max(0.0);
        let y = (y - 0.5).max(0.0);
        let left = x as usize;
        let top = y as usize;
        let mix = |from: Colour, to: Colour, share: f32| from + (to - from) * share;
        let in_row = |row| mix(self.pixel(left, row), self.pixel(left + 1, row), x - left as f32);
        mix(in_row(top), in_row(top + 1), y - top as f32)
    }
}

/// The luma of [`Colour::rgb`] in whole numbers, which are quicker for millions of pixels.
fn luma_of(pixel: [u8; 3]) -> u8 {
    let [red, green, blue] = pixel.map(u16::from);
    ((77 * red + 150 * green + 29 * blue) / 256) as u8
}

fn undecodable(error: image::ImageError) -> ScreenshotError {
    ScreenshotError::Undecodable(error.to_string().trim().escape_debug().to_string())
}
